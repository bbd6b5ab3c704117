package dev.nameplate.core.plan;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.link.BareMetal;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Scheme;
import dev.nameplate.core.node.Taint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The providerID to fill in on a Node and its Machine, where one is empty and the value is proven.
 */
record IdChoice(
    @Nullable ProviderId forNode, @Nullable ProviderId forMachine, List<Finding> findings) {
  static final IdChoice NOTHING = new IdChoice(null, null, List.of());

  static IdChoice of(Linked linked, Cluster cluster) {
    if (linked.machine() != null) {
      return fromMachine(linked, linked.machine(), cluster);
    }
    boolean hasNoMachine =
        linked.machineLink().candidates().isEmpty()
            && !cluster.isUnknown(Kind.MACHINE)
            && !cluster.isUnknown(Kind.CAPI_MACHINE);
    return linked.instance() != null && linked.node().providerId() == null && hasNoMachine
        ? fromInstance(linked.node(), linked.instance(), cluster)
        : NOTHING;
  }

  private static IdChoice fromMachine(Linked linked, Machine machine, Cluster cluster) {
    Node node = linked.node();
    ProviderId onNode = node.providerId();
    ProviderId onMachine = machine.providerId();
    if (onNode != null && onMachine != null) {
      return onNode.equals(onMachine) ? NOTHING : only(IdFindings.speltDifferently(node, machine));
    }
    BareMetal metal = BareMetal.of(machine, cluster).orElse(null);
    if (onMachine == null && metal != null && !metal.host().isProvisioned()) {
      return only(IdFindings.hostNotProvisioned(node, machine, metal.host()));
    }
    ProviderId expected =
        onMachine != null ? onMachine : metal != null ? metal.providerId() : machine.instanceId();
    if (expected == null) {
      return only(IdFindings.noneKnown(node, machine, cluster));
    }
    // The link shows that the Node's ID names this instance. Its spelling is the one that cannot
    // change.
    ProviderId id = onNode == null ? expected : onNode;
    String obstacle = obstacle(id, node, cluster);
    if (obstacle == null
        && id.scheme() == Scheme.OVIRT
        && onNode == null
        && !node.name().equals(machine.name())) {
      obstacle =
          "oVirt's provider deletes a Node that has an ovirt:// ID and is not named like its VM";
    }
    // A Machine of the other API is only a copy.
    if (obstacle == null
        && cluster.machinesWith(id).stream()
                .filter(other -> other.kind() == machine.id().kind())
                .count()
            > 1) {
      obstacle = "another Machine has it";
    }
    if (obstacle != null) {
      return only(IdFindings.withheld(node, machine.id(), id, obstacle));
    }
    boolean machineNeedsIt = onMachine == null && !machine.isClusterApi();
    return new IdChoice(
        onNode == null ? id : null,
        machineNeedsIt && linked.isMachineAnchored() ? id : null,
        machineNeedsIt && !linked.isMachineAnchored()
            ? List.of(IdFindings.machineUnanchored(node, machine, id))
            : List.of());
  }

  private static IdChoice fromInstance(Node node, Instance instance, Cluster cluster) {
    String obstacle = obstacle(instance.providerId(), node, cluster);
    if (node.showsBuiltInCloudController()
        || (node.has(Taint.UNINITIALIZED) && cluster.hasBuiltInCloudController())) {
      obstacle = "the distribution's built-in cloud controller runs, and expects its own IDs";
    }
    return obstacle == null
        ? new IdChoice(instance.providerId(), null, List.of())
        : only(IdFindings.withheld(node, instance.id(), instance.providerId(), obstacle));
  }

  private static @Nullable String obstacle(ProviderId id, Node node, Cluster cluster) {
    if (!id.isWellFormed()) {
      return "it does not have the form " + id.scheme().form();
    }
    return cluster.nodesWith(id).stream().anyMatch(holder -> !holder.equals(node.id()))
        ? "another Node has it"
        : null;
  }

  private static IdChoice only(Finding finding) {
    return new IdChoice(null, null, List.of(finding));
  }
}
