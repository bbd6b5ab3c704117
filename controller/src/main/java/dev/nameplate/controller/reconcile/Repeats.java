package dev.nameplate.controller.reconcile;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts how often something has happened of late, and gives a pause that doubles each time. */
final class Repeats<K> {
  private static final Duration FIRST = Duration.ofMillis(250);
  private static final Duration LONGEST = Duration.ofSeconds(16);
  private static final Duration MEMORY = LONGEST.multipliedBy(3);

  private record Count(int times, Instant last) {}

  /** The oldest first. */
  private final Map<K, Count> counts = new LinkedHashMap<>(16, 0.75f, true);

  private final int free;

  /**
   * @param free how many times cost no pause
   */
  Repeats(int free) {
    this.free = free;
  }

  Duration pauseAfter(K key, Instant now) {
    Count count =
        counts.merge(key, new Count(1, now), (old, one) -> new Count(old.times() + 1, now));
    int over = count.times() - free;
    return over <= 0
        ? Duration.ZERO
        : Collections.min(List.of(LONGEST, FIRST.multipliedBy(1L << Math.min(over - 1, 16))));
  }

  void forget(K key) {
    counts.remove(key);
  }

  void forgetOld(Instant now) {
    Instant limit = now.minus(MEMORY);
    Iterator<Count> oldest = counts.values().iterator();
    while (oldest.hasNext() && oldest.next().last().isBefore(limit)) {
      oldest.remove();
    }
  }
}
