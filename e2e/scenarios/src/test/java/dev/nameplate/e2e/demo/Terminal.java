package dev.nameplate.e2e.demo;

import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs the programs for the demo, and shows each command with what it printed. */
final class Terminal {
  private final Consumer<String> screen;
  private final Path folder = Scratch.folder("demo");
  private final Map<String, String> environment;

  Terminal(Consumer<String> screen, Map<String, String> environment) {
    this.screen = screen;
    this.environment = environment;
  }

  /** Commands run here, so that their paths stay short. */
  Path folder() {
    return folder;
  }

  void heading(String text) {
    screen.accept("\n" + text + "\n" + "=".repeat(text.length()));
  }

  void say(String text) {
    screen.accept("\n# " + text);
  }

  Result run(String program, String... arguments) {
    return run(Map.of(), program, arguments);
  }

  Result run(Map<String, String> variables, String program, String... arguments) {
    Command command =
        program.startsWith("nameplate")
            ? Programs.command(program, arguments)
            : Command.of(program.equals("kubectl") ? Checkout.tool(program) : program)
                .arguments(List.of(arguments));
    screen.accept("$ " + program + " " + String.join(" ", arguments));
    Result result =
        command
            .environment(environment)
            .environment(variables)
            .environment(Map.of("COLUMNS", "100"))
            .in(folder)
            .run();
    (result.stdout() + result.stderr())
        .lines()
        .forEach(line -> screen.accept(("  " + line).stripTrailing()));
    return result;
  }
}
