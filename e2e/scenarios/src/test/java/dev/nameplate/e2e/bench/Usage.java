package dev.nameplate.e2e.bench;

import static org.awaitility.Awaitility.await;

import dev.nameplate.testbed.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a running process has used so far. */
record Usage(long pid) {
  private static final Duration WINDOW = Duration.ofMillis(500);
  private static final double QUIET_CPU = 0.025;
  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

  double cpu() {
    return ProcessHandle.of(pid).orElseThrow().info().totalCpuDuration().orElseThrow().toNanos()
        / 1e9;
  }

  double peak() {
    Matcher peak = PEAK.matcher(Scratch.read(Path.of("/proc/" + pid + "/status")));
    if (!peak.find()) {
      throw new IllegalStateException("process " + pid + " has ended");
    }
    return Long.parseLong(peak.group(1)) / 1024.0;
  }

  /** Returns once the process has all but stopped working, so that trailing work counts too. */
  Usage settled() {
    double[] last = {Double.NEGATIVE_INFINITY};
    await("process " + pid + " to go quiet")
        .pollDelay(Duration.ZERO)
        .pollInterval(WINDOW)
        .atMost(Duration.ofMinutes(10))
        .until(
            () -> {
              double before = last[0];
              last[0] = cpu();
              return last[0] - before < QUIET_CPU;
            });
    return this;
  }

  /** The figures of a job that took this long. */
  Map<Measure, Double> after(double seconds) {
    settled();
    return new EnumMap<>(Map.of(Measure.TIME, seconds, Measure.CPU, cpu(), Measure.PEAK, peak()));
  }
}
