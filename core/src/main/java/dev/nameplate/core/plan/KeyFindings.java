package dev.nameplate.core.plan;

import static java.util.Objects.requireNonNull;

import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.node.WellKnown;
import java.util.List;
import java.util.stream.Stream;

/** Says why a label, annotation or taint is not as it was declared. */
final class KeyFindings {
  static final String ANCHOR =
      "if they are the same machine, annotate the Machine with " + WellKnown.NODE_NAME + "=<node>";

  private KeyFindings() {}

  static Finding notApplied(Node node, Edit edit, String cause, String remedy) {
    ClusterCode code =
        edit.to() == null
            ? ClusterCode.KEY_STALE
            : switch (edit.key().type()) {
              case LABEL -> ClusterCode.LABEL_NOT_APPLIED;
              case TAINT -> ClusterCode.TAINT_NOT_APPLIED;
              case ANNOTATION -> ClusterCode.ANNOTATION_NOT_APPLIED;
            };
    Finding finding =
        warning(code, node, edit.source(), cause, remedy).withEvidence(node.id() + ": " + edit);
    return edit.key().type() == Key.Type.ANNOTATION
        ? finding
        : finding.withConsequence(
            "pods are scheduled as if the Node were not what it is declared to be");
  }

  static Finding behindBrokenLink(Node node, Edit edit) {
    return notApplied(
        node,
        edit,
        "the Machine declares " + shown(edit) + ", but its link to the Node is not proven",
        "prove the link first; the key follows");
  }

  static Finding drift(Node node, Machine machine, Edit edit) {
    return notApplied(
            node,
            edit,
            "the MachineSet declares "
                + shown(edit)
                + ", but the Machine "
                + (edit.from() == null ? "was made without it" : "has another value"),
            "run 'nameplate fix' to see the difference, and 'nameplate fix --apply' to carry it")
        .about(node.id().toString(), machine.id().toString(), edit.source().toString());
  }

  static Finding invalid(Node node, ObjectId source, Key key, String value) {
    return warning(
            ClusterCode.KEY_INVALID,
            node,
            source,
            key.show(value) + " is not legal on a Node",
            "correct it in the Machine and its MachineSet")
        .withConsequence(
            "nodelink applies none of this Machine's keys; Nameplate applies the legal ones");
  }

  static List<Finding> invalidIn(MachineSet set) {
    return set.template().entries().entrySet().stream()
        .filter(entry -> !entry.getKey().accepts(entry.getValue()))
        .map(
            entry ->
                Finding.of(
                        ClusterCode.KEY_INVALID,
                        Severity.WARNING,
                        entry.getKey().show(entry.getValue()) + " is not legal on a Node",
                        "correct it in the MachineSet's template")
                    .about(set.id().toString())
                    .withConsequence(
                        "it is not carried to Machines, and nodelink applies none of the keys of a"
                            + " Machine that is made with it"))
        .toList();
  }

  static Finding unanchored(Node node, ObjectId machine, String label) {
    return warning(
        ClusterCode.LABEL_NOT_APPLIED,
        node,
        machine,
        label + " is protected, and only the Node's own claims tie it to the Machine",
        ANCHOR);
  }

  static Finding untrusted(Node node, Policy policy, String label) {
    return warning(
        ClusterCode.LABEL_NOT_APPLIED,
        node,
        policy.id(),
        label + " is protected, and the policy matches by something that the kubelet can write",
        policy.match().nodeSelector() != null && !policy.trustNodeLabels()
            ? "match by names, or by a label under node-restriction.kubernetes.io; or set"
                + " trustNodeLabels: true if every kubelet is trusted"
            : "name the Node like its Machine or instance, or match by names");
  }

  static Finding taintTaken(Node node, ObjectId source, String taint) {
    return warning(
        ClusterCode.TAINT_NOT_APPLIED,
        node,
        source,
        "someone else set " + taint + ", and a match by the Node's own claims does not change it",
        "remove that taint by hand, and the declared one follows");
  }

  static Finding keptDespiteClaim(Node node, ObjectId policy, String key) {
    return warning(
        ClusterCode.KEY_STALE,
        node,
        policy,
        key
            + " stays although the policy no longer matches, because a kubelet could have caused"
            + " that",
        "remove it by hand, or set trustNodeLabels: true if every kubelet is trusted");
  }

  static Finding restsOnClaim(Node node, ObjectId policy, String label) {
    return warning(
        ClusterCode.KEY_STALE,
        node,
        policy,
        label
            + " stays although the policy now matches only by something that the kubelet can write",
        "remove it by hand, or have the policy match by name");
  }

  static Finding held(Node node, Edit edit, String effect, boolean sourceExists) {
    String remedy =
        sourceExists
            ? "annotate "
                + (edit.source().kind() == Kind.MACHINE
                    ? "the Machine or its MachineSet"
                    : edit.source().toString())
                + " with "
                + WellKnown.ALLOW_DISRUPTION
                + "=true"
            : "the policy is gone, so make the change by hand, one Node at a time";
    return warning(
            ClusterCode.CHANGE_HELD, node, edit.source(), "to " + edit + " would " + effect, remedy)
        .withConsequence("this key waits; the rest of the same edit does not");
  }

  static Finding policyConflict(Node node, List<ObjectId> policies, String cause, String remedy) {
    return Finding.of(ClusterCode.POLICY_CONFLICT, Severity.WARNING, cause, remedy)
        .about(
            Stream.concat(Stream.of(node.id()), policies.stream()).map(ObjectId::toString).toList())
        .withConsequence("no policy changes the key");
  }

  static Finding startupTaintKept(Node node, String obstacle) {
    return Finding.of(
            ClusterCode.STARTUP_TAINT_KEPT,
            Severity.WARNING,
            "the start-up taint stays, because " + obstacle,
            "clear the Node's other findings, or add a NodePolicy that matches it by name")
        .about(node.id().toString())
        .withConsequence("ordinary pods cannot run on the Node");
  }

  static String shown(Edit edit) {
    return edit.key().show(requireNonNull(edit.to() == null ? edit.from() : edit.to()));
  }

  private static Finding warning(
      ClusterCode code, Node node, ObjectId source, String cause, String remedy) {
    return Finding.of(code, Severity.WARNING, cause, remedy)
        .about(Stream.of(node.id(), source).map(ObjectId::toString).distinct().toList());
  }
}
