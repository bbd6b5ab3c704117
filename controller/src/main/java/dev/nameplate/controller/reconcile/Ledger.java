package dev.nameplate.controller.reconcile;

import static java.util.Objects.requireNonNull;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.keys.Records;
import dev.nameplate.core.plan.Plan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What our records should say and do not yet. Entries are gathered, so that many Nodes cost one
 * write.
 */
final class Ledger {
  private final Map<ObjectId, Map<String, Set<Owned>>> unrecorded = new HashMap<>();
  private final Set<ObjectId> awaited = new HashSet<>();
  private final Cluster cluster;
  private final Writes writes;

  Ledger(Cluster cluster, Writes writes) {
    this.cluster = cluster;
    this.writes = writes;
  }

  /** Whether the plan may go ahead. If not, the change to the Node's entry has it planned again. */
  boolean admit(Plan.Ownership ownership) {
    String uid = ownership.nodeUid();
    ObjectId shard = Records.shardOf(uid);
    // A plan made without the record must not replace it once it can be read again.
    if (!isWritable(shard)) {
      return !ownership.recordFirst();
    }
    Map<String, Set<Owned>> entries = unrecorded.computeIfAbsent(shard, unused -> new HashMap<>());
    Set<Owned> recorded = recorded(shard, uid);
    // The plan was made without these, and so has not removed them.
    boolean overlooksKeys =
        entries.getOrDefault(uid, Set.of()).stream()
            .anyMatch(owned -> !recorded.contains(owned) && !ownership.owned().contains(owned));
    if (overlooksKeys && writes.refusal(shard).isEmpty()) {
      awaited.add(shard);
      return false;
    }
    if (ownership.owned().equals(recorded)) {
      entries.remove(uid);
      return true;
    }
    entries.put(uid, ownership.owned());
    if (ownership.recordFirst()) {
      awaited.add(shard);
    }
    return !ownership.recordFirst();
  }

  /** Writes the shards that a plan waits for. */
  void flushAwaited(Holds holds) {
    if (!awaited.isEmpty()) {
      List.copyOf(awaited).forEach(shard -> flush(shard, holds));
    }
  }

  void flushAll(Holds holds) {
    List.copyOf(unrecorded.keySet()).forEach(shard -> flush(shard, holds));
  }

  private void flush(ObjectId shard, Holds holds) {
    if (holds.isHeld(shard)) {
      return;
    }
    Map<String, Set<Owned>> entries = requireNonNull(unrecorded.get(shard));
    entries
        .entrySet()
        .removeIf(
            entry ->
                cluster.nodeWithUid(entry.getKey()).isEmpty()
                    || entry.getValue().equals(recorded(shard, entry.getKey())));
    if (entries.isEmpty()) {
      unrecorded.remove(shard);
      awaited.remove(shard);
    } else if (isWritable(shard)) {
      writes.sendRecords(shard, entries);
    }
  }

  private boolean isWritable(ObjectId shard) {
    return !cluster.isUnknown(Kind.RECORDS)
        && cluster.find(shard, ClusterObject.Malformed.class).isEmpty();
  }

  private Set<Owned> recorded(ObjectId shard, String uid) {
    return cluster
        .find(shard, Records.class)
        .map(records -> records.byNodeUid().get(uid))
        .orElse(Set.of());
  }
}
