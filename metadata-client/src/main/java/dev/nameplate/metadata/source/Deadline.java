package dev.nameplate.metadata.source;

import java.time.Duration;

/** The moment by which every source must have answered. */
public record Deadline(long nanos) {
  public static Deadline in(Duration time) {
    return new Deadline(System.nanoTime() + time.toNanos());
  }

  public Duration left() {
    return Duration.ofNanos(Math.max(0, nanos - System.nanoTime()));
  }

  public boolean passed() {
    return left().isZero();
  }

  public Deadline atMost(Duration time) {
    return left().compareTo(time) < 0 ? this : in(time);
  }
}
