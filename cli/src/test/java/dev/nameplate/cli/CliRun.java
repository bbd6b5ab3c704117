package dev.nameplate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.process.Invocation;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Result;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the CLI in this JVM, with no environment but the one given. */
public final class CliRun {
  private final Map<String, String> environment = new HashMap<>();
  private byte[] stdin = {};
  private boolean onTerminal;

  public static Result run(Object... arguments) {
    return new CliRun().with(arguments);
  }

  public CliRun variable(String name, Object value) {
    environment.put(name, value.toString());
    return this;
  }

  public CliRun stdin(byte[] bytes) {
    stdin = bytes;
    return this;
  }

  public CliRun onTerminal() {
    onTerminal = true;
    return this;
  }

  public Result with(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        NameplateCommand.run(
            new Invocation(
                new ByteArrayInputStream(stdin),
                new PrintWriter(out),
                new PrintWriter(err),
                environment,
                onTerminal),
            Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Result(status, out.toString(), err.toString());
  }

  /** For the tests that need a process of their own, to kill or to confine. */
  public static List<String> asProcess(Object... arguments) {
    return Stream.concat(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xmx192m",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                CliRun.class.getName()),
            Stream.of(arguments))
        .map(Object::toString)
        .toList();
  }

  public static void main(String[] arguments) {
    System.exit(NameplateCommand.run(Invocation.ofThisProcess(), arguments));
  }

  public static Path fixture(String name) {
    return Checkout.file("cli/src/test/resources/findings/" + name + ".yaml");
  }

  public static List<String> codes(Result result) {
    return result.json().path("findings").findValuesAsText("code");
  }

  /** One line on stderr, nothing on stdout, and this status. */
  public static void assertRefused(Result result, int status, String... phrases) {
    assertThat(result.stderr()).hasLineCount(1).contains(phrases);
    assertThat(result.stdout()).isEmpty();
    assertThat(result.status()).isEqualTo(status);
  }
}
