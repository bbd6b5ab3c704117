package dev.nameplate.cli.fix;

import dev.nameplate.cli.input.LiveCluster;
import dev.nameplate.cli.input.Subject;
import dev.nameplate.cluster.api.ApiError;
import dev.nameplate.cluster.api.PlanWriter;
import dev.nameplate.cluster.api.RecordStore;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.keys.Records;
import dev.nameplate.core.plan.Change;
import dev.nameplate.core.plan.Plan;
import dev.nameplate.core.plan.PlanOptions;
import dev.nameplate.core.plan.Planner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Carries out the plans of one round after another, and journals them first. */
final class Fixer {
  private final LiveCluster live;
  private final Scope scope;
  private final Rounds rounds;
  private final Journal journal;
  private final List<Plan> made = new ArrayList<>();

  Fixer(LiveCluster live, Scope scope, Rounds rounds, Journal journal) {
    this.live = live;
    this.scope = scope;
    this.rounds = rounds;
    this.journal = journal;
  }

  /** The plans so far, cut down to the changes that the API server confirmed. */
  List<Plan> made() {
    return made;
  }

  void round(Subject subject) {
    Cluster cluster = subject.cluster();
    Planner planner = new Planner(cluster, subject.time(), PlanOptions.FIX);
    List<Plan> plans =
        scope.plans(planner, cluster).stream()
            .filter(plan -> rounds.isOpen(plan.subject()))
            .toList();
    // A set's record goes before the edits that it covers, so that a cut run is still finished.
    List<Plan> records =
        plans.stream()
            .filter(plan -> plan.subject().kind() == Kind.MACHINE_SET && !plan.changes().isEmpty())
            .toList();
    carryOut(
        records.isEmpty()
            ? plans.stream().map(plan -> paced(plan, planner, cluster)).toList()
            : records,
        cluster);
  }

  private Plan paced(Plan plan, Planner planner, Cluster cluster) {
    return plan.disruption() != Plan.Disruption.INCLUDED
            || rounds.admit(cluster.node(plan.subject().name()).orElseThrow(), cluster)
        ? plan
        : planner.plan(plan.subject(), false);
  }

  private void carryOut(List<Plan> plans, Cluster cluster) {
    List<Attempt> attempts =
        plans.stream()
            .filter(plan -> !plan.changes().isEmpty())
            .map(plan -> new Attempt(plan, cluster))
            .toList();
    journal.intend(attempts.stream().flatMap(attempt -> attempt.writes.stream()).toList());
    Set<ObjectId> unrecorded = recordOwnership(plans, cluster);
    Map<ObjectId, Runnable> jobs = new LinkedHashMap<>();
    for (Attempt attempt : attempts) {
      Plan.Ownership ownership = attempt.plan.ownership();
      ObjectId shard = ownership == null ? null : Records.shardOf(ownership.nodeUid());
      if (ownership == null
          || shard == null
          || !ownership.recordFirst()
          || !unrecorded.contains(shard)) {
        jobs.put(attempt.plan.subject(), attempt);
      }
    }
    rounds.send(jobs);
    if (!attempts.isEmpty()) {
      attempts.stream()
          .filter(attempt -> attempt.confirmed > 0)
          .map(Attempt::made)
          .forEach(made::add);
      journal.settle(attempts.stream().flatMap(Attempt::outcome).toList());
    }
  }

  /**
   * Tells the controller which keys are its own to remove, and gives the shards that it could not.
   */
  private Set<ObjectId> recordOwnership(List<Plan> plans, Cluster cluster) {
    String namespace = live.recordsNamespace().orElse(null);
    if (namespace == null || cluster.isUnknown(Kind.RECORDS)) {
      return Set.of();
    }
    Map<ObjectId, Map<String, Set<Owned>>> shards = new HashMap<>();
    for (Plan plan : plans) {
      Plan.Ownership ownership = plan.ownership();
      if (ownership != null
          && !ownership
              .owned()
              .equals(cluster.owned(cluster.node(plan.subject().name()).orElseThrow()))) {
        shards
            .computeIfAbsent(Records.shardOf(ownership.nodeUid()), unused -> new HashMap<>())
            .put(ownership.nodeUid(), ownership.owned());
      }
    }
    RecordStore store = new RecordStore(live.server(), namespace);
    Map<ObjectId, Runnable> jobs = new HashMap<>();
    shards.forEach(
        (shard, entries) -> {
          if (rounds.isOpen(shard)) {
            jobs.put(
                shard,
                () ->
                    store
                        .write(shard, entries, uid -> cluster.nodeWithUid(uid).isPresent(), cluster)
                        .join());
          }
        });
    Set<ObjectId> unrecorded = new HashSet<>(shards.keySet());
    unrecorded.removeAll(rounds.send(jobs));
    return unrecorded;
  }

  /** One plan on its way, and how far it got. */
  private final class Attempt implements Runnable, PlanWriter.Listener {
    final Plan plan;
    final List<Write> writes;
    private final Cluster cluster;
    private int confirmed;
    private boolean nextInDoubt;

    Attempt(Plan plan, Cluster cluster) {
      this.plan = plan;
      this.cluster = cluster;
      this.writes = plan.changes().stream().map(change -> Write.of(change, plan, cluster)).toList();
    }

    @Override
    public void run() {
      try {
        new PlanWriter(live.server()).write(plan.changes(), cluster, this).join();
      } catch (CompletionException failure) {
        nextInDoubt &= !Rounds.isRefusal(ApiError.of(failure));
        throw failure;
      }
    }

    @Override
    public void before(Change change, String version) {
      nextInDoubt = true;
    }

    @Override
    public void after(Change change, String newVersion) {
      nextInDoubt = false;
      confirmed++;
    }

    Stream<JournalFormat.Entry> outcome() {
      return IntStream.range(0, confirmed + (nextInDoubt ? 1 : 0))
          .mapToObj(index -> new JournalFormat.Entry(writes.get(index), index < confirmed));
    }

    Plan made() {
      return new Plan(
          plan.subject(),
          plan.changes().subList(0, confirmed),
          List.of(),
          plan.disruption(),
          null,
          plan.policies());
    }
  }
}
