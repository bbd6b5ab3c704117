package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.link.Evidence;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.core.node.Scheme;
import dev.nameplate.core.plan.Linked;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names that mislead whatever looks a machine up by name. */
final class NameChecks {
  private NameChecks() {}

  static Stream<Finding> check(Scene scene) {
    Map<String, List<Instance>> byName =
        scene.cluster().all(Kind.INSTANCE, Instance.class).stream()
            .collect(Collectors.groupingBy(instance -> DnsNames.canonical(instance.displayName())));
    return scene.nodes().stream()
        .flatMap(
            linked ->
                Stream.of(
                        ambiguous(linked, byName.getOrDefault(linked.node().name(), List.of())),
                        unlikeInstance(linked),
                        unlikeOVirtVm(linked),
                        heldByK3s(linked, scene))
                    .flatMap(Optional::stream));
  }

  private static Optional<Finding> ambiguous(Linked linked, List<Instance> namesakes) {
    Node node = linked.node();
    if (node.providerId() != null || namesakes.size() < 2) {
      return Optional.empty();
    }
    List<String> objects = new ArrayList<>(List.of(node.id().toString()));
    objects.addAll(Scene.names(namesakes));
    return Optional.of(
        Finding.of(
                ClusterCode.INSTANCE_NAME_AMBIGUOUS,
                Severity.WARNING,
                "the Node has no providerID, and more than one instance has its name",
                linked.instance() == null
                    ? "run nameplate-agent on the node, which reads its own instance ID; nothing is"
                        + " written from a name alone"
                    : "run 'nameplate fix --apply': other evidence proves which one it is")
            .about(objects)
            .withEvidence(
                namesakes.stream()
                    .map(
                        instance ->
                            instance.id()
                                + " is named '"
                                + instance.displayName()
                                + "'"
                                + (instance.equals(linked.instance())
                                    ? ", and is proven to be " + node.id()
                                    : ""))
                    .toList())
            .withConsequence("a look-up by name fails, or finds another cluster's server"));
  }

  private static Optional<Finding> unlikeInstance(Linked linked) {
    Node node = linked.node();
    Instance instance = linked.instance();
    if (instance == null
        || instance.displayName().equalsIgnoreCase(node.name())
        || node.name().equalsIgnoreCase(instance.instanceId())
        || (node.providerId() != null && instance.providerId().scheme() == Scheme.AWS)) {
      return Optional.empty();
    }
    Finding finding =
        node.providerId() == null
            ? Finding.of(
                    ClusterCode.NAME_MISMATCH,
                    Severity.WARNING,
                    "the Node has no providerID, and is not named like its instance",
                    "run 'nameplate fix --apply' to set the providerID; that does not cure a driver"
                        + " that searches only by name")
                .withConsequence(
                    "a cloud controller looks the Node up by name and finds nothing, so it can"
                        + " neither initialise the Node nor keep it")
            : Finding.of(
                    ClusterCode.NAME_MISMATCH,
                    Severity.INFO,
                    "the Node is not named like its instance",
                    "nothing, unless a driver searches by name; then name new nodes with"
                        + " 'nameplate-agent apply --name-from "
                        + (DnsNames.sameHost(node.name(), instance.displayName())
                            ? "short-hostname'"
                            : "metadata'"))
                .withConsequence(
                    "the providerID serves the cloud controller, but will not cure a driver that"
                        + " searches by name");
    return Optional.of(
        finding
            .about(node.id().toString(), instance.id().toString())
            .withEvidence(
                node.id() + " is " + instance.id() + ", named '" + instance.displayName() + "'"));
  }

  /** oVirt's provider names each VM like its Machine. */
  private static Optional<Finding> unlikeOVirtVm(Linked linked) {
    Node node = linked.node();
    Machine machine = linked.machine();
    if (machine == null
        || node.providerId() == null
        || node.providerId().scheme() != Scheme.OVIRT
        || machine.name().equals(node.name())) {
      return Optional.empty();
    }
    return Optional.of(
        Finding.of(
                ClusterCode.NAME_MISMATCH,
                Severity.ERROR,
                "the Node has an ovirt:// ID, and is not named like its Machine's VM",
                "register the Node again under its VM's name")
            .about(node.id().toString(), machine.id().toString())
            .withConsequence("oVirt's provider deletes such a Node when no VM has its name"));
  }

  /** The server keeps a password for each Node name, and a reinstalled machine has a new one. */
  private static Optional<Finding> heldByK3s(Linked linked, Scene scene) {
    Node node = linked.node();
    if (!isK3s(node)) {
      return Optional.empty();
    }
    Cluster cluster = scene.cluster();
    List<ClusterObject> newcomers =
        Stream.concat(
                cluster.machineLinks().candidates(node.id()).stream(),
                cluster.instanceLinks().candidates(node.id()).stream())
            .filter(
                candidate ->
                    candidate.has(Evidence.Signal.NAME) && !candidate.has(Evidence.Weight.STRONG))
            .filter(
                candidate ->
                    candidate.has(Evidence.Weight.VETO)
                        || candidate.has(Evidence.Weight.CONTRADICTION))
            .flatMap(candidate -> cluster.find(candidate.id(), ClusterObject.class).stream())
            .filter(other -> other.meta().created().isAfter(node.meta().created()))
            .toList();
    if (node.ready() && newcomers.isEmpty()) {
      return Optional.empty();
    }
    String cleanUp =
        "delete the old Node, which also drops its password on the server, and restart the agent on"
            + " the new machine";
    Finding finding =
        node.ready()
            ? held(
                Severity.WARNING,
                "a newer machine has the name of this live Node",
                "if the newer machine is meant for this cluster, give it another name; leave the"
                    + " live Node alone")
            : newcomers.isEmpty()
                ? held(
                    Severity.INFO,
                    "the Node is not Ready, and keeps its name and node password",
                    "nothing, if the same installation comes back; if it was reinstalled or"
                        + " replaced, "
                        + cleanUp)
                : held(
                    Severity.WARNING,
                    "the Node is not Ready, and a replacement has its name",
                    cleanUp);
    return Optional.of(
        finding
            .about(node.id().toString())
            .withEvidence(
                newcomers.stream()
                    .map(
                        other ->
                            other.id()
                                + " was made after "
                                + node.id()
                                + ", and is another machine")
                    .toList()));
  }

  private static boolean isK3s(Node node) {
    return Stream.of("k3s.io/node-args", "k3s.io/hostname", "rke2.io/node-args", "rke2.io/hostname")
            .anyMatch(node.keys().annotations()::containsKey)
        || (node.providerId() != null
            && Set.of("k3s", "rke2").contains(node.providerId().schemeName()));
  }

  private static Finding held(Severity severity, String cause, String remedy) {
    return Finding.of(ClusterCode.NODE_NAME_HELD, severity, cause, remedy)
        .withConsequence("k3s and RKE2 refuse another installation that joins under this name");
  }
}
