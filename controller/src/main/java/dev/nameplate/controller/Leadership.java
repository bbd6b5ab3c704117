package dev.nameplate.controller;

import static java.util.Objects.requireNonNullElse;

import dev.nameplate.cluster.api.ApiError;
import dev.nameplate.process.Failure;
import dev.nameplate.process.TerminalText;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfigBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElector;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaderElectionRecord;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;

/** Holds the Lease or stands by for it, for as long as its thread is not interrupted. */
final class Leadership implements Runnable {
  private static final Logger LOG = Logger.getLogger(Leadership.class.getName());
  private static final String LEASE = "nameplate-controller";

  /** A stand-by looks every 1.5 to 3.3 seconds, so it takes over within 16 of a crash. */
  private static final Duration TERM = Duration.ofSeconds(12);

  private static final Duration RETRY = Duration.ofMillis(1500);

  /**
   * Writes stop this long after the last renewal was sent, which is before anyone can take over.
   */
  private static final Duration MANDATE = Duration.ofSeconds(9);

  private final KubernetesClient client;
  private final String namespace;
  private final String identity;
  private final Runnable onChange;
  private final AtomicBoolean announced = new AtomicBoolean();
  private volatile long mandateEnds = System.nanoTime();
  private String complaint = "";

  Leadership(KubernetesClient client, String namespace, String host, Runnable onChange) {
    this.client = client;
    this.namespace = namespace;
    this.identity = host + "_" + UUID.randomUUID();
    this.onChange = onChange;
  }

  /** Reads the clock, so that a process that was paused knows before the elector does. */
  boolean isLeader() {
    return System.nanoTime() - mandateEnds < 0;
  }

  @Override
  public void run() {
    ExecutorService renewals = Executors.newSingleThreadExecutor();
    while (!Thread.currentThread().isInterrupted()) {
      LeaderElector elector = elector(renewals);
      elector.run();
      mandateEnds = System.nanoTime();
      if (Thread.interrupted()) {
        release(elector);
        break;
      }
    }
    renewals.shutdownNow();
  }

  private LeaderElector elector(ExecutorService renewals) {
    return new LeaderElector(
        client,
        new LeaderElectionConfigBuilder()
            .withName(LEASE)
            .withLock(new TimedLock())
            .withLeaseDuration(TERM)
            .withRenewDeadline(MANDATE)
            .withRetryPeriod(RETRY)
            .withLeaderCallbacks(
                new LeaderCallbacks(() -> announce(true), () -> announce(false), leader -> {}))
            .build(),
        renewals);
  }

  /** The elector reports the end of a term twice when the Lease is released. */
  private void announce(boolean leading) {
    if (announced.getAndSet(leading) != leading) {
      LOG.info(leading ? "leading, as " + identity : "no longer leading");
    }
  }

  private void release(LeaderElector elector) {
    try {
      elector.release();
    } catch (KubernetesClientException error) {
      LOG.warning("the Lease could not be released, and will run out: " + Failure.reason(error));
    }
  }

  /** Notes when each successful renewal was sent. */
  private final class TimedLock extends LeaseLock {
    TimedLock() {
      super(namespace, LEASE, Leadership.this.identity);
    }

    @Override
    public synchronized LeaderElectionRecord get(KubernetesClient kubernetes) {
      try {
        return super.get(kubernetes);
      } catch (KubernetesClientException error) {
        throw noted(error);
      }
    }

    @Override
    public synchronized void create(KubernetesClient kubernetes, LeaderElectionRecord record) {
      timed(record, () -> super.create(kubernetes, record));
    }

    @Override
    public synchronized void update(KubernetesClient kubernetes, LeaderElectionRecord record) {
      // A release has no holder, and fabric8's merge patch would leave the old one in place.
      LeaderElectionRecord whole =
          new LeaderElectionRecord(
              requireNonNullElse(record.getHolderIdentity(), ""),
              record.getLeaseDuration(),
              record.getAcquireTime(),
              record.getRenewTime(),
              record.getLeaderTransitions());
      timed(whole, () -> super.update(kubernetes, whole));
    }

    private void timed(LeaderElectionRecord record, Runnable write) {
      boolean led = isLeader();
      // Others count the term from the time in the record, which a pause may have left behind.
      long sent =
          System.nanoTime()
              - Duration.between(record.getRenewTime().toInstant(), Instant.now()).toNanos();
      try {
        write.run();
      } catch (KubernetesClientException error) {
        throw noted(error);
      }
      complaint = "";
      mandateEnds = identity().equals(record.getHolderIdentity()) ? sent + MANDATE.toNanos() : sent;
      if (led != isLeader()) {
        onChange.run();
      }
    }

    private KubernetesClientException noted(KubernetesClientException error) {
      String reason =
          error.getStatus() == null
              ? Failure.reason(error)
              : String.valueOf(error.getStatus().getMessage());
      if (error.getCode() != ApiError.CONFLICT && !reason.equals(complaint)) {
        complaint = reason;
        LOG.warning(
            TerminalText.safe(
                "the Lease "
                    + namespace
                    + "/"
                    + LEASE
                    + " cannot be used: "
                    + reason
                    + "; nothing is written without it, so check the API server, the namespace and"
                    + " the controller's rights"));
      }
      return error;
    }
  }
}
