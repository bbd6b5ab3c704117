package dev.nameplate.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Optional;

/** All that a command gets from its process, so that a test can run it in its own. */
public record Invocation(
    InputStream in,
    PrintWriter out,
    PrintWriter err,
    Map<String, String> environment,
    boolean onTerminal) {
  @SuppressWarnings("SystemConsoleNull") // Null without a terminal on JDK 17 and again from JDK 25.
  public static Invocation ofThisProcess() {
    return new Invocation(
        System.in,
        new PrintWriter(System.out, false, UTF_8),
        new PrintWriter(System.err, true, UTF_8),
        System.getenv(),
        System.console() != null);
  }

  /** An empty variable counts as unset, as shells and unit files leave them. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  public boolean wantsColour() {
    return onTerminal
        && variable("NO_COLOR").isEmpty()
        && !variable("TERM").orElse("").equals("dumb");
  }

  /** The width to wrap text at. Output that goes to a pipe or file is not wrapped. */
  public int columns() {
    int unknown = onTerminal ? 80 : Integer.MAX_VALUE;
    return variable("COLUMNS")
        .filter(value -> value.matches("[0-9]{2,4}"))
        .map(Integer::parseInt)
        .orElse(unknown);
  }

  @Override
  public String toString() {
    return "Invocation";
  }
}
