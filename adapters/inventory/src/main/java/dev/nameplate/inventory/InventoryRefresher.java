package dev.nameplate.inventory;

import dev.nameplate.core.inventory.Inventory;
import dev.nameplate.core.inventory.Wanted;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Keeps an inventory fresh on a thread of its own, so that a slow cloud holds up nothing else. No
 * method waits for the cloud.
 */
public final class InventoryRefresher implements AutoCloseable {
  /**
   * How often the cloud is asked.
   *
   * @param period between passes when nothing happens, and the longest back-off
   * @param gap the least time between the end of one pass and the next, however many nudges come
   */
  public record Pace(Duration period, Duration gap) {
    public static final Pace USUAL = new Pace(Duration.ofMinutes(5), Duration.ofSeconds(5));

    /** Doubles with each failure in a row, and is never less than the cloud asked for. */
    Duration backOff(int failures, Duration asked) {
      Duration doubled = gap.multipliedBy(1L << Math.min(failures, 20));
      return Collections.max(List.of(asked, Collections.min(List.of(doubled, period))));
    }
  }

  private final Cloud cloud;
  private final Pace pace;
  private final Consumer<Inventory> onChange;
  private final Semaphore nudges = new Semaphore(0);
  private final Thread thread = new Thread(this::run, "inventory");
  private volatile List<Wanted> wanted = List.of();
  private volatile boolean closed;
  private Inventory latest;

  private InventoryRefresher(Cloud cloud, Pace pace, Consumer<Inventory> onChange) {
    this.cloud = cloud;
    this.pace = pace;
    this.onChange = onChange;
    this.latest = unknown("the cloud has not been listed yet");
  }

  public static InventoryRefresher start(Cloud cloud, Consumer<Inventory> onChange) {
    return start(cloud, Pace.USUAL, onChange);
  }

  /**
   * Takes the cloud over, and closes it in the end.
   *
   * @param onChange gets an inventory that knows nothing before this returns; then, on the
   *     refresher's thread, each one that differs from the last
   */
  public static InventoryRefresher start(Cloud cloud, Pace pace, Consumer<Inventory> onChange) {
    InventoryRefresher refresher = new InventoryRefresher(cloud, pace, onChange);
    onChange.accept(refresher.latest);
    refresher.thread.setDaemon(true);
    refresher.thread.start();
    return refresher;
  }

  /** Replaces the wanted instances. A new one that the last pass did not find is a nudge. */
  public synchronized void want(Collection<Wanted> all) {
    Set<Wanted> before = new HashSet<>(wanted);
    wanted = List.copyOf(all);
    if (all.stream()
        .filter(one -> !before.contains(one))
        .flatMap(one -> Inventory.instanceId(latest.scheme(), one.id()).stream())
        .anyMatch(id -> !latest.instances().containsKey(id))) {
      nudge();
    }
  }

  /** Asks for a pass soon, as when a Node or certificate request is new. Nudges coalesce. */
  public void nudge() {
    if (nudges.availablePermits() == 0) {
      nudges.release();
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
  }

  private void run() {
    try (cloud) {
      int failures = 0;
      while (!closed) {
        nudges.drainPermits();
        long start = System.nanoTime();
        boolean whole = pass();
        failures = whole ? 0 : failures + 1;
        if (whole) {
          // Resting as long as the pass took keeps a slow cloud from being listed without end.
          Thread.sleep(
              Math.max(
                  pace.gap().toMillis(), TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start)));
          boolean unused =
              nudges.tryAcquire(pace.period().minus(pace.gap()).toMillis(), TimeUnit.MILLISECONDS);
        } else {
          Thread.sleep(
              pace.backOff(
                      failures, cloud.lastError().map(CloudError::retryAfter).orElse(Duration.ZERO))
                  .toMillis());
        }
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean pass() {
    try {
      publish(cloud.snapshot(wanted));
      return cloud.lastError().isEmpty();
    } catch (RuntimeException bug) {
      // A dead thread would leave the last inventory standing as if it were current.
      publish(
          unknown(
              "internal error ("
                  + bug.getClass().getSimpleName()
                  + " at "
                  + Arrays.stream(bug.getStackTrace()).findFirst().orElse(null)
                  + ")"));
      return false;
    }
  }

  private void publish(Inventory next) {
    synchronized (this) {
      if (closed || next.equals(latest)) {
        return;
      }
      latest = next;
    }
    onChange.accept(next);
  }

  private Inventory unknown(String reason) {
    return new Inventory(cloud.scheme(), Map.of(), Set.of(), reason);
  }
}
