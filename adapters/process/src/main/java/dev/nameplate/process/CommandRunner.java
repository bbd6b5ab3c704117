package dev.nameplate.process;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command line so that every way it can end has the documented output and exit status. */
public final class CommandRunner {
  /** Flags that make a command write or show more must be typed, never inherited from a shell. */
  private static final Set<String> TYPED_ONLY =
      Set.of(
          "--apply",
          "--allow-disruption",
          "--show-secrets",
          "--same-machine",
          "--help",
          "--version");

  private CommandRunner() {}

  /**
   * Each command is a {@code Callable<ExitStatus>}, and ends early by throwing a {@link Failure}.
   */
  public static int run(CommandLine command, Invocation invocation, String... arguments) {
    command.getCommandSpec().version(command.getCommandName() + " " + Version.CURRENT);
    command
        .setOut(invocation.out())
        .setErr(invocation.err())
        .setExpandAtFiles(false)
        .setInterpolateVariables(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setDefaultValueProvider(argument -> fromEnvironment(argument, invocation));
    try {
      return execute(command, arguments).code();
    } catch (ParameterException usage) {
      complain(command, invocation, usageMessage(usage));
      return ExitStatus.BAD_INPUT.code();
    } catch (RuntimeException | Error thrown) {
      Throwable error =
          thrown instanceof CommandLine.ExecutionException && thrown.getCause() != null
              ? thrown.getCause()
              : thrown;
      Failure failure = Failure.of(error);
      complain(command, invocation, failure.getMessage());
      if (Arrays.asList(arguments).contains("--verbose")
          || invocation.variable("NAMEPLATE_VERBOSE").orElse("").equals("true")) {
        failure.printStackTrace(invocation.err());
      }
      return failure.status().code();
    } finally {
      invocation.out().flush();
      invocation.err().flush();
    }
  }

  private static ExitStatus execute(CommandLine command, String[] arguments) {
    CommandLine.ParseResult parsed = command.parseArgs(arguments);
    if (CommandLine.printHelpIfRequested(parsed)) {
      return ExitStatus.OK;
    }
    List<CommandLine> chain = parsed.asCommandLineList();
    CommandLine last = chain.get(chain.size() - 1);
    if (!(last.getCommand() instanceof Callable<?>)) {
      throw new ParameterException(
          last, "name a command: " + String.join(", ", last.getSubcommands().keySet()));
    }
    new CommandLine.RunLast().execute(parsed);
    return last.getExecutionResult();
  }

  private static @Nullable String fromEnvironment(ArgSpec argument, Invocation invocation) {
    if (!(argument instanceof OptionSpec option) || TYPED_ONLY.contains(option.longestName())) {
      return null;
    }
    String name =
        option.longestName().replaceFirst("^-+", "").replace('-', '_').toUpperCase(Locale.ROOT);
    return invocation.variable("NAMEPLATE_" + name).orElse(null);
  }

  private static String usageMessage(ParameterException usage) {
    String help = "see '" + usage.getCommandLine().getCommandSpec().qualifiedName() + " --help'";
    if (usage instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      // What follows a mistyped flag may be a secret.
      String word = unmatched.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
      return (unmatched.isUnknownOption() ? "unknown flag '" : "unexpected argument '")
          + word
          + "'; "
          + help;
    }
    return usage.getMessage() + "; " + help;
  }

  private static void complain(CommandLine command, Invocation invocation, String message) {
    invocation.err().println(command.getCommandName() + ": " + TerminalText.safe(message));
  }
}
