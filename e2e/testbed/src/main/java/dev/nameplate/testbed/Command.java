package dev.nameplate.testbed;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A program to run. It sees only {@code PATH}, an empty {@code HOME} and the given variables. */
public final class Command {
  private static final Path HOME = Scratch.folder("home");

  private final List<String> words = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private Path folder = HOME;
  private String input = "";
  private Duration timeout = Duration.ofMinutes(5);

  private Command() {
    environment.put("PATH", System.getenv("PATH"));
    environment.put("HOME", HOME.toString());
    environment.put("AWS_EC2_METADATA_DISABLED", "true");
  }

  public static Command of(Object... words) {
    return new Command().arguments(Arrays.asList(words));
  }

  public Command arguments(List<?> more) {
    more.forEach(word -> words.add(word.toString()));
    return this;
  }

  public Command environment(Map<String, String> variables) {
    environment.putAll(variables);
    return this;
  }

  public Command inheritEnvironment() {
    return environment(System.getenv());
  }

  public Command in(Path workingFolder) {
    folder = workingFolder;
    return this;
  }

  public Command input(String stdin) {
    input = stdin;
    return this;
  }

  public Command timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  /** Waits for the end. */
  public Result run() {
    Path streams = Scratch.folder("command");
    Path out = streams.resolve("out");
    Path err = streams.resolve("err");
    try (Daemon running =
        new Daemon(
            builder()
                .redirectInput(Scratch.write(streams.resolve("in"), input).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile()),
            err)) {
      return new Result(running.waitForExit(timeout), Scratch.read(out), Scratch.read(err));
    } finally {
      Scratch.delete(streams);
    }
  }

  /** Runs in the background, with both output streams appended to the log. */
  public Daemon start(Path log) {
    return new Daemon(
        builder()
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile())),
        log);
  }

  private ProcessBuilder builder() {
    ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }
}
