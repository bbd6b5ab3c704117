package dev.nameplate.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * {@code make soak}: the workload without faults, while the leader's use of memory, threads and
 * files is sampled.
 */
public final class Soak {
  private static final int SAMPLES = 60;

  /** A heap breathes, and a connection pool follows the load. */
  private static final double TOLERANCE = 1.15;

  private record Sample(long mebibytes, long threads, long files) {}

  private Soak() {}

  public static void main(String[] arguments) {
    Duration time = Duration.ofMinutes(Trial.setting("MINUTES", 30));
    try (Trial trial =
        new Trial(
            Trial.setting("SEED", 1), (int) Trial.setting("NODES", 500), Duration.ofMillis(100))) {
      Path process = Path.of("/proc", Long.toString(trial.leader().pid()));
      List<Sample> samples = new ArrayList<>();
      while (samples.size() < SAMPLES) {
        Trial.pause(time.dividedBy(SAMPLES));
        samples.add(sample(process));
        System.out.println(samples.get(samples.size() - 1));
        trial.check();
      }
      trial.converge();
      assertFlat("MiB", samples, Sample::mebibytes);
      assertFlat("threads", samples, Sample::threads);
      assertFlat("open files", samples, Sample::files);
    } catch (IOException | RuntimeException | AssertionError failure) {
      failure.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }

  /** The first third is warm-up. */
  private static void assertFlat(String what, List<Sample> samples, Function<Sample, Long> value) {
    long middle =
        samples.subList(SAMPLES / 3, 2 * SAMPLES / 3).stream()
            .map(value)
            .max(Long::compare)
            .orElseThrow();
    long last =
        samples.subList(2 * SAMPLES / 3, SAMPLES).stream()
            .map(value)
            .max(Long::compare)
            .orElseThrow();
    System.out.printf(
        "%s: at most %d in the middle third, and %d in the last%n", what, middle, last);
    assertThat((double) last).as(what).isLessThanOrEqualTo(middle * TOLERANCE);
  }

  private static Sample sample(Path process) throws IOException {
    String status = Scratch.read(process.resolve("status"));
    try (Stream<Path> files = Files.list(process.resolve("fd"))) {
      return new Sample(field(status, "VmRSS") / 1024, field(status, "Threads"), files.count());
    }
  }

  private static long field(String status, String name) {
    return Long.parseLong(status.replaceFirst("(?s).*\n" + name + ":\\s*(\\d+).*", "$1"));
  }
}
