package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.ClusterApi;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.cluster.Selector;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.WellKnown;
import dev.nameplate.core.plan.Linked;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Labels that were written where no controller carries them to a Node. */
final class LabelChecks {
  /** Their owners put these on Machines for themselves. */
  private static final List<String> MACHINE_DOMAINS =
      List.of(
          "openshift.io",
          "cluster.x-k8s.io",
          "cluster.k8s.io",
          "app.kubernetes.io",
          "helm.sh",
          "argoproj.io",
          "fluxcd.io",
          "cattle.io");

  private final Scene scene;
  private final List<Selector> policySelectors;
  private final Set<String> onNodes = new HashSet<>();

  private LabelChecks(Scene scene) {
    this.scene = scene;
    this.policySelectors =
        scene.cluster().all(Kind.POLICY, Policy.class).stream()
            .flatMap(policy -> Stream.ofNullable(policy.match().machineSelector()))
            .toList();
    scene.nodes().forEach(linked -> onNodes.addAll(linked.node().keys().labels().keySet()));
  }

  static Stream<Finding> check(Scene scene) {
    LabelChecks checks = new LabelChecks(scene);
    return Stream.concat(
        scene.cluster().all(Kind.MACHINE_SET, MachineSet.class).stream()
            .filter(set -> !set.meta().deleting())
            .flatMap(checks::misplaced),
        scene.nodes().stream().flatMap(checks::stoppedAtMachine));
  }

  private Stream<Finding> misplaced(MachineSet set) {
    return meantForNodes(set.machineLabels())
        .filter(label -> !set.template().labels().containsKey(label.getKey()))
        .filter(label -> isRole(label) || !set.selectorLabels().containsKey(label.getKey()))
        .map(label -> misplaced(label, "spec.template.").about(set.id().toString()));
  }

  private Stream<Finding> stoppedAtMachine(Linked linked) {
    Machine machine = linked.machine();
    if (machine == null) {
      return Stream.empty();
    }
    Node node = linked.node();
    Stream<Map.Entry<String, String>> absent =
        meantForNodes(machine.labels())
            .filter(label -> !label.getValue().equals(node.keys().labels().get(label.getKey())));
    if (machine.isClusterApi()) {
      return absent
          .flatMap(label -> unsynced(label, machine, node).stream())
          .map(finding -> finding.about(node.id().toString(), machine.id().toString()));
    }
    Optional<MachineSet> set = scene.cluster().find(machine.owner(), MachineSet.class);
    return absent
        .filter(label -> !machine.declared().labels().containsKey(label.getKey()))
        .flatMap(
            label -> {
              if (set.filter(owner -> owner.template().labels().containsKey(label.getKey()))
                  .isPresent()) {
                return Stream.empty();
              }
              if (set.filter(owner -> owner.machineLabels().containsKey(label.getKey()))
                  .isPresent()) {
                return isRole(label) || !set.get().selectorLabels().containsKey(label.getKey())
                    ? Stream.of(
                        misplaced(label, "spec.template.")
                            .about(set.get().id().toString(), node.id().toString()))
                    : Stream.empty();
              }
              return isRole(label)
                  ? Stream.of(
                      misplaced(label, "").about(machine.id().toString(), node.id().toString()))
                  : Stream.empty();
            });
  }

  private Finding misplaced(Map.Entry<String, String> label, String path) {
    return Finding.of(
            ClusterCode.LABEL_MISPLACED,
            isRole(label) || onNodes.contains(label.getKey()) ? Severity.WARNING : Severity.INFO,
            shown(label) + " is in " + path + "metadata.labels, which stops at the Machine",
            "if it is meant for Nodes, put it in " + path + "spec.metadata.labels")
        .withConsequence(
            "no Node gets the label from there, so pods that select it do not land on these"
                + " machines");
  }

  private static Optional<Finding> unsynced(
      Map.Entry<String, String> label, Machine machine, Node node) {
    if (ClusterApi.syncsLabel(label.getKey(), node)) {
      // Without a nodeRef, the broken link is the finding.
      return machine.nodeRef() == null
          ? Optional.empty()
          : Optional.of(
              Finding.of(
                      ClusterCode.LABEL_NOT_APPLIED,
                      Severity.WARNING,
                      "the Machine has "
                          + shown(label)
                          + ", which Cluster API syncs, but the Node does not",
                      "check that Cluster API's Machine controller runs and reaches this cluster")
                  .withConsequence("pods that select the label do not land on the Node"));
    }
    return Optional.of(
        Finding.of(
                ClusterCode.LABEL_FILTERED,
                // A key without a domain is most often a selector between Cluster API's own
                // objects.
                label.getKey().contains("/") ? Severity.WARNING : Severity.INFO,
                shown(label)
                    + " stays on the Machine: Cluster API syncs only node-role.kubernetes.io,"
                    + " node-restriction.kubernetes.io and node.cluster.x-k8s.io",
                "if it is meant for Nodes, start Cluster API with --additional-sync-machine-labels"
                    + " for it; or else add a NodePolicy with a machineSelector")
            .withConsequence("pods that select the label do not land on the Node"));
  }

  private Stream<Map.Entry<String, String>> meantForNodes(Map<String, String> labels) {
    return labels.entrySet().stream()
        .filter(
            label ->
                isRole(label)
                    || Labels.inDomain(label.getKey(), "node.cluster.x-k8s.io")
                    || !isForMachines(label.getKey()))
        .sorted(Map.Entry.comparingByKey());
  }

  private boolean isForMachines(String key) {
    return MACHINE_DOMAINS.stream().anyMatch(domain -> Labels.inDomain(key, domain))
        || key.equals("machine-template-hash")
        || key.equals(WellKnown.ALLOW_DISRUPTION)
        || policySelectors.stream().anyMatch(selector -> selector.reads(key));
  }

  private static boolean isRole(Map.Entry<String, String> label) {
    return label.getKey().startsWith(Labels.ROLE_PREFIX);
  }

  private static String shown(Map.Entry<String, String> label) {
    return Key.label(label.getKey()).show(label.getValue());
  }
}
