package dev.nameplate.e2e.bench;

import java.util.Locale;

/** Something that a run measures. Times are in seconds and memory in MiB. */
enum Measure {
  TIME("time"),
  LABELLED("until all are labelled"),
  CPU("CPU"),
  PEAK("peak memory"),
  JOINER_MEDIAN("median"),
  JOINER_P99("99th percentile"),
  HEARTBEAT_CPU("CPU"),
  HEARTBEAT_WRITES("writes");

  private final String label;

  Measure(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  String format(double value) {
    return switch (this) {
      case PEAK -> String.format(Locale.ROOT, "%.0f MiB", value);
      case HEARTBEAT_WRITES -> String.format(Locale.ROOT, "%.0f", value);
      default ->
          value < 1
              ? String.format(Locale.ROOT, "%.1f ms", 1000 * value)
              : String.format(Locale.ROOT, "%.2f s", value);
    };
  }

  static double seconds(long fromNanos, long toNanos) {
    return (toNanos - fromNanos) / 1e9;
  }
}
