package dev.nameplate.e2e.bench;

import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs of a command that ends by itself. */
final class Timed {
  /** The clock is read in the shell, since a JVM takes milliseconds to start a process. */
  private static final String SCRIPT =
      """
      start=$EPOCHREALTIME
      command time --quiet --format '%U %S %M' --output usage "$@" >out
      status=$?
      end=$EPOCHREALTIME
      test $status -le 1 || exit $status
      grep -qF -e "$EXPECTED" out || { echo "$1 did not print '$EXPECTED'"; head -c 2000 out; exit 1; }
      echo $start $end $(cat usage)
      """;

  private Timed() {}

  /** A run fails unless the command ends with status 0 or 1 and prints the expected text. */
  static Trials.Run command(String expected, Object... words) {
    Path folder = Scratch.folder("timed");
    return () -> {
      String printed =
          Command.of("bash", "-c", SCRIPT, "timed")
              .arguments(List.of(words))
              .environment(Map.of("EXPECTED", expected))
              .in(folder)
              .timeout(Duration.ofMinutes(20))
              .run()
              .orThrow()
              .stdout();
      Scratch.delete(folder.resolve("out"));
      double[] figures =
          Stream.of(printed.strip().split(" ")).mapToDouble(Double::parseDouble).toArray();
      return Map.of(
          Measure.TIME,
          figures[1] - figures[0],
          Measure.CPU,
          figures[2] + figures[3],
          Measure.PEAK,
          figures[4] / 1024);
    };
  }

  static Trials.Run cli(String expected, Object... arguments) {
    return command(
        expected,
        Stream.concat(Stream.of(Programs.path("nameplate")), Stream.of(arguments)).toArray());
  }
}
