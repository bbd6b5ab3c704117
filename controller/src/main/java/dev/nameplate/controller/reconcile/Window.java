package dev.nameplate.controller.reconcile;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How many plans may be under way: enough to keep the API server at work, and more where requests
 * spend long on the wire. Any more would only wait there, and hold memory here.
 */
final class Window {
  private static final int NARROWEST = 16;
  private static final int WIDEST = 32;

  /** A server takes about a write a millisecond, and one that is near answers in this many. */
  private static final int NEAR_MILLIS = 4;

  private final AtomicLong fastestMillis = new AtomicLong(Integer.MAX_VALUE);

  /** From any thread. */
  void answered(Duration after) {
    fastestMillis.accumulateAndGet(after.toMillis(), Math::min);
  }

  int width() {
    return (int) Math.min(WIDEST, NARROWEST + 2 * Math.max(0, fastestMillis.get() - NEAR_MILLIS));
  }

  /**
   * While it is full, news is taken in batches, which costs far less than a wake-up for each. A
   * batch is well below the width, so the server never runs dry.
   */
  int batch() {
    return width() * 3 / 8;
  }
}
