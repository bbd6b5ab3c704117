package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.NotChecked;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.inventory.Inventory;
import dev.nameplate.core.inventory.Lookup;
import dev.nameplate.core.link.Candidate;
import dev.nameplate.core.link.Evidence;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Scheme;
import dev.nameplate.core.plan.Linked;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Nodes whose instance the cloud does not have. */
final class InstanceChecks {
  private InstanceChecks() {}

  static Stream<Finding> check(Scene scene) {
    Inventory inventory = scene.cluster().inventory().orElse(null);
    if (inventory == null) {
      return Stream.empty();
    }
    return Stream.concat(
        gone(scene, inventory),
        scene.nodes().stream().flatMap(linked -> outOfRegion(linked, inventory).stream()));
  }

  /** An ID that names its region is for a cloud controller that serves several. */
  private static Optional<Finding> outOfRegion(Linked linked, Inventory inventory) {
    Instance instance = linked.instance();
    ProviderId id = linked.node().providerId();
    if (instance == null
        || inventory.region().isEmpty()
        || instance.region().isEmpty()
        || instance.region().equals(inventory.region())
        || inventory.scheme() != Scheme.OPENSTACK
        || (id != null && id.segments().size() > 1)) {
      return Optional.empty();
    }
    return Optional.of(
        Finding.of(
                ClusterCode.INSTANCE_OUT_OF_REGION,
                Severity.ERROR,
                "the Node's instance is in the region "
                    + instance.region()
                    + ", but the cloud config selects "
                    + inventory.region(),
                "keep one cluster to one region; or use regional IDs (OS_CCM_REGIONAL), but only if"
                    + " the cloud controller and the Machine provider both do")
            .about(linked.node().id().toString(), instance.id().toString())
            .withConsequence(
                "a cloud controller with this configuration does not find the instance, and deletes"
                    + " the Node as soon as it is not Ready"));
  }

  private static Stream<Finding> gone(Scene scene, Inventory inventory) {
    List<Linked> missing =
        scene.nodes().stream().filter(linked -> seemsGone(linked, inventory)).toList();
    if (missing.isEmpty()) {
      return Stream.empty();
    }
    return scene.nodes().stream().anyMatch(InstanceChecks::isSeen)
        ? missing.stream().map(linked -> missing(linked, scene.cluster()))
        : Stream.of(suspect(missing, inventory));
  }

  /** The instances that a whole listing lacks, and that the cloud neither confirmed nor denied. */
  static List<NotChecked> unanswered(Scene scene) {
    Inventory inventory = scene.cluster().inventory().orElse(null);
    if (inventory == null || inventory.problem() != null) {
      return List.of();
    }
    Map<String, List<String>> byReason = new TreeMap<>();
    for (Linked linked : scene.nodes()) {
      if (lookup(linked.node(), inventory).orElse(null) instanceof Lookup.Unknown unknown) {
        byReason
            .computeIfAbsent(unknown.reason(), unused -> new ArrayList<>())
            .add(linked.node().id().toString());
      }
    }
    return byReason.entrySet().stream()
        .map(
            entry ->
                new NotChecked(
                    "the instance of " + String.join(", ", entry.getValue()), entry.getKey()))
        .toList();
  }

  private static Optional<Lookup> lookup(Node node, Inventory inventory) {
    return Inventory.instanceId(inventory.scheme(), node.providerId()).map(inventory::lookup);
  }

  private static boolean seemsGone(Linked linked, Inventory inventory) {
    Node node = linked.node();
    return node.providerId() == null
        ? !node.ready()
            && inventory.problem() == null
            && linked.instanceLink().candidates().isEmpty()
        : Inventory.instanceId(inventory.scheme(), node.providerId())
            .filter(inventory.absent()::contains)
            .isPresent();
  }

  /** A name alone shows nothing: the wrong project can have the same names. */
  private static boolean isSeen(Linked linked) {
    return linked.instanceLink().candidates().stream()
        .anyMatch(
            candidate ->
                candidate.has(Evidence.Weight.STRONG)
                    || (candidate.has(Evidence.Signal.ADDRESS)
                        && candidate.has(Evidence.Signal.NAME)));
  }

  private static Finding suspect(List<Linked> missing, Inventory inventory) {
    return Finding.of(
            ClusterCode.INVENTORY_SUSPECT,
            Severity.WARNING,
            "cannot verify the instances: every one seems gone, which points at the credentials and"
                + " not at the machines",
            "check the credentials and their scope: the project or account, the region, and the"
                + " right to see servers")
        .about(Scene.names(missing.stream().map(Linked::node).toList()))
        .withEvidence(
            "the cloud lists "
                + inventory.instances().size()
                + " instances, and none is a Node of this cluster")
        .withConsequence(
            "a cloud controller with these credentials would delete each Node as soon as it is not"
                + " Ready");
  }

  private static Finding missing(Linked linked, Cluster cluster) {
    Node node = linked.node();
    if (node.providerId() == null) {
      return Finding.of(
              ClusterCode.INSTANCE_MISSING,
              Severity.WARNING,
              "the Node is probably an orphan: it is not Ready, and no instance has its UUID,"
                  + " address or name",
              "make sure that the machine is gone, since a listing can leave some out; then delete"
                  + " the Node")
          .about(node.id().toString())
          .withEvidence(
              node.id() + " has no providerID, and the systemUUID '" + node.systemUuid() + "'")
          .withConsequence("without a providerID, a cloud controller may never remove it");
    }
    List<String> evidence = new ArrayList<>(List.of(node.id() + " has " + node.providerId()));
    List<Candidate> successors = cluster.instanceLinks().candidates(node.id());
    successors.forEach(candidate -> evidence.add(node.id() + " and " + candidate));
    String cause = "the cloud says that the Node's instance does not exist";
    String remedy = "delete the Node, once you are sure that the machine is gone";
    if (!successors.isEmpty()) {
      cause += ", and another instance has its hardware, address or name";
      remedy = "if the server was replaced: " + WrongIds.REREGISTER;
    } else if (node.ready()) {
      cause += ", although its kubelet is running";
      remedy =
          "check whether it is in another region or project, and declare that in the cloud config;"
              + " if not, its providerID is wrong";
    }
    return Finding.of(ClusterCode.INSTANCE_MISSING, Severity.ERROR, cause, remedy)
        .about(node.id().toString())
        .withEvidence(evidence)
        .withConsequence(
            "a cloud controller with this configuration deletes the Node as soon as it is not"
                + " Ready");
  }
}
