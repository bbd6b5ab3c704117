package dev.nameplate.cli.fix;

import dev.nameplate.cli.input.Targets;
import dev.nameplate.core.audit.Audit;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.plan.Linked;
import dev.nameplate.core.plan.Plan;
import dev.nameplate.core.plan.Planner;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The Nodes that a fix is for.
 *
 * @param nodes empty for the whole cluster
 */
record Scope(Set<ObjectId> nodes) {
  static Scope of(List<String> names, Cluster cluster) {
    return new Scope(
        names.stream().map(name -> Targets.node(name, cluster).id()).collect(Collectors.toSet()));
  }

  /** As if each Node had its turn to be disrupted. */
  List<Plan> plans(Planner planner, Cluster cluster) {
    if (nodes.isEmpty()) {
      return planner.planAll();
    }
    // A set's first record is the baseline for all its Machines, which is not this fix's to set.
    Stream<ObjectId> sets =
        nodes.stream()
            .flatMap(id -> cluster.node(id.name()).stream())
            .flatMap(node -> Stream.ofNullable(Linked.of(node, cluster).machine()))
            .flatMap(machine -> cluster.find(machine.owner(), MachineSet.class).stream())
            .filter(set -> set.carried() != null)
            .map(MachineSet::id);
    return Stream.concat(sets.distinct().sorted(), nodes.stream().sorted())
        .map(id -> planner.plan(id, true))
        .toList();
  }

  List<Finding> findings(Audit audit) {
    return nodes.isEmpty() ? audit.findings() : audit.findingsAbout(nodes);
  }
}
