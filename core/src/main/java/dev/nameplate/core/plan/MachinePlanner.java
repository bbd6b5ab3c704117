package dev.nameplate.core.plan;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.link.Link;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Plans a Machine that no Node is proven to be. The others are planned with their Node. */
final class MachinePlanner {
  /** A host can take this long to be provisioned. */
  private static final Duration PROVISIONING_TIME = Duration.ofHours(1);

  private final Cluster cluster;
  private final Instant now;
  private final Templates templates;
  private final Map<ObjectId, Boolean> elsewhere = new HashMap<>();

  MachinePlanner(Cluster cluster, Instant now, Templates templates) {
    this.cluster = cluster;
    this.now = now;
    this.templates = templates;
  }

  Plan plan(Machine machine) {
    if (Linked.isLeftAlone(machine, cluster)
        || !cluster.machineLinks().claimants(machine.id()).isEmpty()) {
      return Plan.of(machine.id(), List.of(), List.of());
    }
    Machine.NodeRef ref = machine.nodeRef();
    // A Node that cannot be understood is unknown, not gone.
    if (ref != null
        && cluster.find(ObjectId.node(ref.name()), ClusterObject.Malformed.class).isPresent()) {
      return Plan.of(machine.id(), List.of(), List.of());
    }
    if (ref != null && cluster.node(ref.name()).isPresent()) {
      return Plan.of(
          machine.id(),
          List.of(),
          isElsewhere(machine)
              ? List.of()
              : List.of(LinkFindings.strayNodeRef(machine, ref.name())));
    }
    // nodelink may link a Node that we would not, and pass an edit on to it.
    boolean untouchedByNodes =
        !machine.isClusterApi() && !cluster.machineLinks().hasNodeAtAddressOf(machine.id());
    List<Edit> edits = untouchedByNodes ? templates.edits(machine, null) : List.of();
    return Plan.of(
        machine.id(),
        edits.isEmpty() ? List.of() : List.of(new Change.OfMachine(machine, null, edits)),
        isOverdue(machine) && !isElsewhere(machine)
            ? List.of(LinkFindings.noNode(machine))
            : List.of());
  }

  private boolean isOverdue(Machine machine) {
    if (machine.nodeRef() != null || machine.phase().equals("Running")) {
      return true;
    }
    boolean provisioning =
        machine.phase().equals("Provisioning") || machine.phase().equals("Pending");
    return !now.isBefore(
        machine.meta().created().plus(provisioning ? PROVISIONING_TIME : Node.JOINING_TIME));
  }

  /** A management cluster holds the Machines of other clusters, whose Nodes are not here. */
  private boolean isElsewhere(Machine machine) {
    return machine.isClusterApi()
        && elsewhere.computeIfAbsent(
            machine.id().sibling(Kind.CAPI_CLUSTER, machine.clusterName()),
            workload ->
                cluster.referrers(workload, Machine.class).stream()
                    .noneMatch(
                        sibling ->
                            cluster.machineLinks().claimants(sibling.id()).values().stream()
                                .anyMatch(Link.Proven.class::isInstance)));
  }
}
