package dev.nameplate.controller.reconcile;

import dev.nameplate.controller.report.FindingBoard;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Lease;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.link.HardwareChanges;
import dev.nameplate.core.plan.Change;
import dev.nameplate.core.plan.PendingFindings;
import dev.nameplate.core.plan.Plan;
import dev.nameplate.core.plan.Planner;
import dev.nameplate.core.plan.PolicyTally;
import dev.nameplate.process.TerminalText;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Plans what has changed and carries the plans out, for one term as leader. */
final class Reconciler {
  private static final Logger LOG = Logger.getLogger(Reconciler.class.getName());

  /** Some rules read the clock, and a missed change would otherwise stay missed. */
  private static final Duration RESYNC = Duration.ofMinutes(2);

  /** A backlog would otherwise rewrite every shard on every tick. */
  private static final Duration RECORD_PAUSE = Duration.ofSeconds(5);

  /** After this many plans the loop takes in news again, or after the fewest if any waits. */
  private static final int MOST_IN_A_ROW = 500;

  private static final int FEWEST_IN_A_ROW = 50;

  private final Context context;
  private final Cluster cluster;
  private final WorkQueue queue = new WorkQueue();
  private final PolicyTally tally = new PolicyTally();
  private final HardwareChanges hardware = new HardwareChanges();
  private final Set<ObjectId> waitingForTurn = new TreeSet<>();
  private final Holds holds;
  private final Writes writes;
  private final Ledger ledger;
  private final FindingBoard board;
  private Instant nextResync = Instant.MIN;
  private Instant nextRecords = Instant.MIN;
  private boolean plannedSinceTick;
  private boolean cloudControllerRuns;

  Reconciler(Context context) {
    this.context = context;
    this.cluster = context.cluster();
    this.holds = new Holds(cluster, queue::add);
    this.writes = new Writes(context, holds);
    this.ledger = new Ledger(cluster, writes);
    this.board = new FindingBoard(cluster, context.metrics(), context.events());
  }

  void seen(ObjectId id) {
    holds.seen(id);
  }

  void enqueue(Set<ObjectId> affected) {
    if (!affected.isEmpty()) {
      queue.add(affected);
      board.clusterChanged(Instant.now());
    }
  }

  boolean canWork(Instant now) {
    return queue.size() > 0 && writes.hasRoom(now);
  }

  boolean isSaturated() {
    return writes.isFull();
  }

  void work(Instant now) {
    if (canWork(now)) {
      Planner planner = new Planner(cluster, now, context.options());
      for (int planned = 0;
          planned < (context.loop().hasNews() ? FEWEST_IN_A_ROW : MOST_IN_A_ROW) && canWork(now);
          planned++) {
        ObjectId id = queue.take();
        // Its hold hands it back.
        if (!holds.isHeld(id)) {
          timed(id, planner, now);
        }
      }
    }
    ledger.flushAwaited(holds);
  }

  /** The work that no single change calls for. */
  void tick(Instant now) {
    holds.reviewAll();
    boolean runs = Lease.cloudControllerRuns(cluster, now);
    if (now.isAfter(nextResync) || runs != cloudControllerRuns) {
      nextResync = now.plus(RESYNC);
      cloudControllerRuns = runs;
      enqueue(cluster.everyId());
      board.remind();
    }
    queue.add(waitingForTurn.stream().limit(context.budget().free(cluster, now)).toList());
    // Nodes that join one by one leave the queue empty most of the time.
    boolean busy = plannedSinceTick || queue.size() > 0 || !writes.isIdle();
    if (plannedSinceTick && !queue.hasBacklog()) {
      plannedSinceTick = false;
      cluster.ids(Kind.POLICY).forEach(queue::addLast);
      cluster.all(Kind.MACHINE_SET, MachineSet.class).stream()
          .filter(set -> set.carried() != null && !set.carried().superseded().isEmpty())
          .forEach(set -> queue.addLast(set.id()));
    }
    if (!busy || now.isAfter(nextRecords)) {
      nextRecords = now.plus(RECORD_PAUSE);
      ledger.flushAll(holds);
      writes.forgetOld(now);
    }
    context.metrics().queue(queue.size(), waitingForTurn.size());
    if (!queue.hasBacklog()) {
      board.publish(now, () -> busy || context.loop().hasNews());
    }
  }

  /** Writes the records that are still owed, and says whether all writes have ended. */
  boolean windDown() {
    if (context.mayWrite().getAsBoolean()) {
      ledger.flushAll(holds);
    }
    return writes.isIdle();
  }

  void endTerm() {
    context.metrics().queue(0, 0);
    context.metrics().noFindings();
  }

  private void timed(ObjectId id, Planner planner, Instant now) {
    long began = System.nanoTime();
    try {
      reconcile(id, planner, now);
    } catch (RuntimeException fault) {
      LOG.log(
          Level.SEVERE,
          TerminalText.safe(id + " could not be planned, and is left as it is; please report this"),
          fault);
    }
    context.metrics().reconciled(System.nanoTime() - began);
  }

  private void reconcile(ObjectId id, Planner planner, Instant now) {
    if (context.observing()) {
      Plan plan = planner.plan(id, true);
      report(plan, PendingFindings.of(plan, cluster), now);
      return;
    }
    Plan plan =
        cluster.find(id, Policy.class).map(tally::plan).orElseGet(() -> paced(id, planner, now));
    tally.note(plan);
    plannedSinceTick |= id.kind() != Kind.POLICY && id.kind() != Kind.MACHINE_SET;
    if (plan.changes().isEmpty() && id.kind() != Kind.RECORDS) {
      writes.nothingLeftFor(id);
    }
    report(plan, writes.refusal(id).map(List::of).orElse(List.of()), now);
    if (plan.ownership() == null || ledger.admit(plan.ownership())) {
      send(plan);
    }
  }

  private void report(Plan plan, List<Finding> more, Instant now) {
    List<Finding> findings = new ArrayList<>(plan.findings());
    findings.addAll(more);
    hardware.check(plan.subject(), cluster, now).ifPresent(findings::add);
    board.set(plan.subject(), findings);
  }

  private Plan paced(ObjectId id, Planner planner, Instant now) {
    Plan plan = planner.plan(id, false);
    waitingForTurn.remove(id);
    if (plan.disruption() != Plan.Disruption.WAITS_FOR_TURN) {
      return plan;
    }
    if (context.budget().admit(cluster.node(id.name()).orElseThrow(), cluster, now)) {
      return planner.plan(id, true);
    }
    waitingForTurn.add(id);
    return plan;
  }

  /** In a backlog every Node gets its keys first, since those are what pods wait for. */
  private void send(Plan plan) {
    List<Change> changes =
        queue.hasBacklog()
            ? plan.changes().stream()
                .filter(change -> !(change instanceof Change.OfNodeRef))
                .toList()
            : plan.changes();
    if (!changes.isEmpty()) {
      writes.send(plan.subject(), changes);
    } else if (!plan.changes().isEmpty()) {
      queue.addLast(plan.subject());
    }
  }
}
