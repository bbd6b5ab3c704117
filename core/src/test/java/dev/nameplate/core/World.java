package dev.nameplate.core;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.keys.Records;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.plan.Change;
import dev.nameplate.core.plan.Plan;
import dev.nameplate.core.plan.PlanOptions;
import dev.nameplate.core.plan.Planner;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A cluster that carries plans out in memory, as the API server would. */
public final class World {
  public final Cluster cluster = new Cluster();

  public World(ClusterObject... objects) {
    Stream.of(Kind.NODE, Kind.MACHINE, Kind.MACHINE_SET, Kind.POLICY, Kind.RECORDS, Kind.POOL)
        .forEach(kind -> cluster.cover(kind, Coverage.READ));
    put(new Policy.Definition(new Meta(Policy.Definition.ID, "crd", Instant.EPOCH, false)));
    put(objects);
  }

  public World put(ClusterObject... objects) {
    Stream.of(objects).forEach(object -> cluster.put(object, ""));
    return this;
  }

  public Node node(String name) {
    return cluster.node(name).orElseThrow();
  }

  public List<Plan> plans() {
    return new Planner(cluster, Sketch.NOW, PlanOptions.PREVIEW).planAll();
  }

  public List<Change> changes() {
    return plans().stream().flatMap(plan -> plan.changes().stream()).toList();
  }

  public List<String> codes() {
    return plans().stream()
        .flatMap(plan -> plan.findings().stream())
        .map(finding -> finding.code().id())
        .toList();
  }

  /** Plans and applies until nothing is left. */
  public World settle() {
    for (int pass = 0; pass < 5; pass++) {
      List<Plan> plans = plans();
      plans.forEach(this::apply);
      if (plans.stream().allMatch(plan -> plan.changes().isEmpty())) {
        return this;
      }
    }
    throw new AssertionError("it does not settle: " + changes());
  }

  public void apply(Plan plan) {
    if (plan.ownership() != null) {
      ObjectId shard = Records.shardOf(plan.ownership().nodeUid());
      Map<String, Set<Owned>> entries =
          new HashMap<>(
              cluster.find(shard, Records.class).map(Records::byNodeUid).orElse(Map.of()));
      entries.put(plan.ownership().nodeUid(), plan.ownership().owned());
      put(new Records(new Meta(shard, "", Instant.EPOCH, false), entries));
    }
    plan.changes().forEach(this::apply);
  }

  private void apply(Change change) {
    if (change instanceof Change.OfNode patch) {
      Node node = node(patch.node().name());
      put(
          new Node(
              node.meta(),
              filled(node.providerId(), patch.providerId()),
              node.keys().after(patch.edits()),
              node.ready(),
              node.addresses(),
              node.systemUuid(),
              node.machineId()));
    } else if (change instanceof Change.OfMachine patch) {
      Machine machine = machine(change);
      put(
          with(
              machine,
              filled(machine.providerId(), patch.providerId()),
              machine.declared().after(patch.edits()),
              machine.nodeRef()));
    } else if (change instanceof Change.OfNodeRef ref) {
      Machine machine = machine(change);
      put(
          with(
              machine,
              machine.providerId(),
              machine.declared(),
              new Machine.NodeRef(ref.node().name(), ref.node().meta().uid())));
    } else if (change instanceof Change.OfCarriedTemplate patch) {
      MachineSet set = patch.set();
      put(
          new MachineSet(
              set.meta(),
              set.template(),
              set.machineLabels(),
              set.selectorLabels(),
              set.paused(),
              set.allowsDisruption(),
              patch.carried()));
    } else {
      throw new AssertionError(change);
    }
  }

  private Machine machine(Change change) {
    return cluster.find(change.object(), Machine.class).orElseThrow();
  }

  private static ProviderId filled(ProviderId old, ProviderId written) {
    if (old != null && written != null && !old.equals(written)) {
      throw new AssertionError("a providerID can be set only once");
    }
    return written == null ? old : written;
  }

  private static Machine with(Machine old, ProviderId id, Keys declared, Machine.NodeRef ref) {
    return new Machine(
        old.meta(),
        old.labels(),
        id,
        declared,
        ref,
        old.addresses(),
        old.phase(),
        old.paused(),
        old.allowsDisruption(),
        old.owner(),
        old.infrastructure(),
        old.instanceId(),
        old.declaredNode(),
        old.clusterName());
  }
}
