package dev.nameplate.controller;

import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Startup;
import dev.nameplate.process.TerminalText;
import dev.nameplate.process.Version;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.annotations.QuarkusMain;
import jakarta.enterprise.event.Observes;
import org.jspecify.annotations.Nullable;

/** {@code nameplate-controller}. */
@QuarkusMain
public final class Main implements QuarkusApplication {
  private static final String USAGE =
      """
      Usage: nameplate-controller
      Keeps Nodes and Machines in agreement, in a pod or on KUBECONFIG.
      Settings are variables, such as NAMEPLATE_MODE=observe; docs/controller.md lists them.\
      """;

  private final Controller controller;

  Main(Controller controller) {
    this.controller = controller;
  }

  public static void main(String... arguments) {
    for (String argument : arguments) {
      // The launcher of a native binary has already read these.
      if (!argument.startsWith("-D")) {
        System.exit(answer(argument).code());
      }
    }
    Startup.askNoDns();
    Quarkus.run(Main.class, Main::exit);
  }

  @Override
  public int run(String... arguments) {
    try {
      controller.start(System.getenv());
    } catch (Failure failure) {
      complain(failure.getMessage());
      return failure.status().code();
    }
    Quarkus.waitForExit();
    return ExitStatus.OK.code();
  }

  void onShutdown(@Observes ShutdownEvent event) throws InterruptedException {
    controller.stop();
  }

  private static ExitStatus answer(String argument) {
    switch (argument) {
      case "--version" -> System.out.println("nameplate-controller " + Version.CURRENT);
      case "--help", "-h" -> System.out.println(USAGE);
      default -> {
        complain("it takes no arguments; see 'nameplate-controller --help'");
        return ExitStatus.BAD_INPUT;
      }
    }
    return ExitStatus.OK;
  }

  /** Quarkus fails to start on a bad setting or a port that is taken. */
  private static void exit(Integer status, @Nullable Throwable cause) {
    if (cause != null) {
      complain(Failure.reason(cause).replaceAll("\\s+", " ").strip() + "; check the settings");
    }
    System.exit(cause == null ? status : ExitStatus.BAD_INPUT.code());
  }

  private static void complain(String message) {
    System.err.println("nameplate-controller: " + TerminalText.safe(message));
  }
}
