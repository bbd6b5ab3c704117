package dev.nameplate.e2e.objects;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.awaitility.core.ThrowingRunnable;

/** Waits with limits that a loaded machine still meets. */
public final class Waiting {
  private Waiting() {}

  public static void eventually(ThrowingRunnable assertion) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .atMost(Duration.ofSeconds(Long.getLong("patience", 90)))
        .untilAsserted(assertion);
  }

  /** Waits until the value has stayed the same for this long, and gives it. */
  public static <T> T steady(Duration time, Supplier<T> value) {
    AtomicReference<T> last = new AtomicReference<>(value.get());
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(200))
        .during(time)
        .atMost(time.plusMinutes(2))
        .until(
            () -> {
              T now = value.get();
              return now.equals(last.getAndSet(now));
            });
    return last.get();
  }
}
