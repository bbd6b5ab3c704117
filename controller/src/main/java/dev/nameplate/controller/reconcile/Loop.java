package dev.nameplate.controller.reconcile;

import dev.nameplate.controller.watch.CloudWatcher;
import dev.nameplate.controller.watch.Mirror;
import dev.nameplate.controller.watch.Update;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.inventory.Cloud;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that owns the mirror. A stand-by replica keeps its mirror current too, so that it
 * can take over at once.
 */
public final class Loop implements Runnable {
  private static final Duration TICK = Duration.ofMillis(250);
  private static final Duration STUCK_AFTER = Duration.ofMinutes(2);
  private static final Duration WIND_DOWN = Duration.ofSeconds(5);

  /**
   * While no further write may start, news is taken in batches, which costs far less than a wake-up
   * for each. This is well below the number of writes under way, so the server never runs dry.
   */
  private static final int BATCH = 12;

  private final Mailbox mailbox;
  private final Mirror mirror;
  private final Context context;
  private final @Nullable CloudWatcher cloud;

  private @Nullable Reconciler reconciler;
  private Instant nextTick = Instant.MIN;
  private boolean changedSinceReview;
  private volatile Instant lastTick = Instant.now();
  private volatile boolean ready;
  private volatile boolean stopping;

  public Loop(Mailbox mailbox, Mirror mirror, Context context, @Nullable Cloud instances) {
    this.mailbox = mailbox;
    this.mirror = mirror;
    this.context = context;
    this.cloud = instances == null ? null : new CloudWatcher(instances, this::tell);
  }

  /** From any thread. */
  public void tell(Update update) {
    Runnable task = () -> mirror.apply(update, this::seen);
    if (update instanceof Update.Put put && !put.isNews()) {
      mailbox.leave(task);
    } else {
      mailbox.execute(task);
    }
  }

  public boolean isReady() {
    return ready;
  }

  public boolean isStuck() {
    return Instant.now().isAfter(lastTick.plus(STUCK_AFTER));
  }

  /** {@link #run} returns once the writes that are under way have ended. */
  public void stop() {
    stopping = true;
    mailbox.wake();
  }

  @Override
  public void run() {
    try (cloud) {
      while (!stopping) {
        Instant now = Instant.now();
        boolean hasWork = ready && reconciler != null && reconciler.canWork(now);
        mailbox.deliver(
            hasWork || now.isAfter(nextTick) ? Duration.ZERO : Duration.between(now, nextTick),
            reconciler != null && reconciler.isSaturated() ? BATCH : 1);
        step(Instant.now());
      }
      Instant limit = Instant.now().plus(WIND_DOWN);
      while (reconciler != null && !reconciler.windDown() && Instant.now().isBefore(limit)) {
        mailbox.deliver(TICK, 1);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void step(Instant now) {
    ready = mirror.isComplete();
    boolean inCharge = context.observing() || context.mayWrite().getAsBoolean();
    if (reconciler == null && inCharge && ready) {
      reconciler = new Reconciler(context);
      nextTick = Instant.MIN;
    } else if (reconciler != null && !inCharge) {
      reconciler.endTerm();
      reconciler = null;
    }
    Reconciler working = ready ? reconciler : null;
    if (ready) {
      Set<ObjectId> affected = mirror.drainAffected();
      changedSinceReview |= !affected.isEmpty();
      if (working != null) {
        working.enqueue(affected);
      }
    }
    if (now.isAfter(nextTick)) {
      tick(now, working);
    }
    if (working != null) {
      working.work(now);
    }
  }

  private void tick(Instant now, @Nullable Reconciler working) {
    lastTick = now;
    nextTick = now.plus(TICK);

    context.metrics().coverage(mirror.cluster());
    if (changedSinceReview && cloud != null && ready) {
      changedSinceReview = !cloud.review(mirror.cluster());
    }
    if (working != null) {
      working.tick(now);
    }
  }

  private void seen(ObjectId id) {
    if (reconciler != null) {
      reconciler.seen(id);
    }
  }
}
