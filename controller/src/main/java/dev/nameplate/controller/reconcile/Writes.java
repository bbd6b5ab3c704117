package dev.nameplate.controller.reconcile;

import dev.nameplate.cluster.api.ApiError;
import dev.nameplate.cluster.api.PlanWriter;
import dev.nameplate.cluster.api.RecordStore;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.plan.Change;
import dev.nameplate.process.TerminalText;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;

/** Sends a bounded number of plans at once, and decides when each object is looked at again. */
final class Writes {
  private static final Logger LOG = Logger.getLogger(Writes.class.getName());
  private static final int MOST_AT_ONCE = 32;

  /** How long the watch may take to show a write. After that, the precondition guards the next. */
  private static final Duration ECHO_TIME = Duration.ofSeconds(20);

  /** What an overloaded API server asks for in Retry-After. */
  private static final Duration OVERLOAD_PAUSE = Duration.ofSeconds(1);

  private static final int REPEATS_BEFORE_A_FIGHT = 5;

  private record Sameness(ObjectId subject, int changes) {}

  private final Context context;
  private final Cluster cluster;
  private final Holds holds;
  private final Repeats<ObjectId> failures = new Repeats<>(0);
  private final Repeats<Sameness> fights = new Repeats<>(REPEATS_BEFORE_A_FIGHT);
  private final Map<ObjectId, Finding> refusals = new HashMap<>();
  private Instant pausedUntil = Instant.MIN;
  private int underWay;

  Writes(Context context, Holds holds) {
    this.context = context;
    this.cluster = context.cluster();
    this.holds = holds;
  }

  boolean hasRoom(Instant now) {
    return !isFull() && now.isAfter(pausedUntil);
  }

  boolean isFull() {
    return underWay >= MOST_AT_ONCE;
  }

  boolean isIdle() {
    return underWay == 0;
  }

  /** Why the API server refused the subject's last write, if it did. */
  Optional<Finding> refusal(ObjectId subject) {
    return Optional.ofNullable(refusals.get(subject));
  }

  void nothingLeftFor(ObjectId subject) {
    refusals.remove(subject);
  }

  void forgetOld(Instant now) {
    failures.forgetOld(now);
    fights.forgetOld(now);
  }

  void send(ObjectId subject, List<Change> changes) {
    holds
        .take(subject, objectsOf(subject, changes))
        .ifPresent(
            hold ->
                track(
                    subject,
                    hold,
                    changes,
                    new PlanWriter(context.server()).write(changes, cluster, listener(hold))));
  }

  void sendRecords(ObjectId shard, Map<String, Set<Owned>> entries) {
    holds
        .take(shard, Set.of(shard))
        .ifPresent(
            hold -> {
              hold.supersede(shard, cluster.version(shard));
              RecordStore store = new RecordStore(context.server(), context.server().namespace());
              track(
                  shard,
                  hold,
                  List.of(),
                  store.write(
                      shard, entries, uid -> cluster.nodeWithUid(uid).isPresent(), cluster));
            });
  }

  private PlanWriter.Listener listener(Holds.Hold hold) {
    return new PlanWriter.Listener() {
      @Override
      public void before(Change change, String version) {
        if (!context.mayWrite().getAsBoolean()) {
          throw new CancellationException("the lease has run out");
        }
        hold.supersede(change.object(), version);
      }

      @Override
      public void after(Change change, String newVersion) {
        LOG.info(TerminalText.safe(change.object() + ": " + ChangeText.of(change)));
      }
    };
  }

  private void track(
      ObjectId subject, Holds.Hold hold, List<Change> changes, CompletableFuture<?> writing) {
    underWay++;
    var unused =
        writing.whenCompleteAsync(
            (done, thrown) -> {
              underWay--;
              if (thrown == null) {
                written(subject, hold, changes);
              } else {
                failed(subject, hold, ApiError.of(thrown));
              }
            },
            context.loop());
  }

  private void written(ObjectId subject, Holds.Hold hold, List<Change> changes) {
    Instant now = Instant.now();
    failures.forget(subject);
    refusals.remove(subject);
    Duration pause =
        changes.isEmpty()
            ? Duration.ZERO
            : fights.pauseAfter(new Sameness(subject, digest(changes)), now);
    if (!pause.isZero()) {
      LOG.warning(
          subject
              + ": something keeps undoing this change; see its managedFields for the other"
              + " writer");
    }
    holds.finish(hold, now.plus(pause), now.plus(ECHO_TIME));
  }

  private void failed(ObjectId subject, Holds.Hold hold, ApiError error) {
    Instant now = Instant.now();
    context.metrics().apiError(error);
    int code = error.code();
    Duration pause = failures.pauseAfter(subject, now);
    if (code == ApiError.CONFLICT) {
      // Someone else was first, and the watch is about to say how.
      holds.finish(hold, now, now.plus(OVERLOAD_PAUSE).plus(pause));
      return;
    }
    if (code == ApiError.TOO_MANY_REQUESTS) {
      pausedUntil = now.plus(OVERLOAD_PAUSE);
    } else if (code != ApiError.NOT_FOUND) {
      Finding refusal = ControllerCode.writeFailed(subject, error);
      if (!refusal.equals(refusals.put(subject, refusal))) {
        LOG.warning(TerminalText.safe(subject + ": " + refusal.message()));
      }
    }
    // Without an answer the write may still have happened, so the watch is given time to show it.
    boolean unsure = code == ApiError.UNREACHABLE || code >= 500;
    holds.finish(hold, now, now.plus(pause).plus(unsure ? OVERLOAD_PAUSE : Duration.ZERO));
  }

  /** Two plans must not give out one providerID, or use one witness, before the first is seen. */
  private static Set<ObjectId> objectsOf(ObjectId subject, List<Change> changes) {
    Set<ObjectId> objects = new HashSet<>(Set.of(subject));
    for (Change change : changes) {
      objects.add(change.object());
      if (change instanceof Change.Approval approval) {
        objects.add(
            approval.witness().sibling(Kind.CERTIFICATE_REQUEST, approval.witness().toString()));
      } else if (change instanceof Change.OfNode node && node.providerId() != null) {
        objects.add(new ObjectId(Kind.INSTANCE, "providerID", node.providerId().instanceKey()));
      }
    }
    return objects;
  }

  /**
   * Leaves out the objects as they were seen, which differ from one round of a fight to the next.
   */
  private static int digest(List<Change> changes) {
    int digest = 0;
    for (Change change : changes) {
      Object what =
          change instanceof Change.OfNode node
              ? node.edits()
              : change instanceof Change.OfMachine machine
                  ? machine.edits()
                  : change instanceof Change.OfNodeRef ? change.object() : change;
      digest = 31 * digest + what.hashCode();
    }
    return digest;
  }
}
