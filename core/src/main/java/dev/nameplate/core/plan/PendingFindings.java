package dev.nameplate.core.plan;

import static java.util.Objects.requireNonNull;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.link.BareMetal;
import dev.nameplate.core.link.Candidate;
import dev.nameplate.core.link.Evidence;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Taint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What is wrong until a plan is carried out, for those who only look: the audit, and the controller
 * that observes.
 */
public final class PendingFindings {
  private static final String REMEDY = "run the Nameplate controller, or 'nameplate fix --apply'";

  private PendingFindings() {}

  public static List<Finding> of(Plan plan, Cluster cluster) {
    if (plan.subject().kind() != Kind.NODE
        || (plan.changes().isEmpty() && !hasClusterApi(cluster))) {
      return List.of();
    }
    Linked linked =
        cluster.node(plan.subject().name()).map(node -> Linked.of(node, cluster)).orElse(null);
    if (linked == null) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>();
    providerId(plan, linked, cluster).ifPresent(findings::add);
    Machine machine = linked.machine();
    boolean unlinked =
        machine != null
            && (machine.isClusterApi()
                ? machine.nodeRef() == null
                : plan.changes().stream().anyMatch(Change.OfNodeRef.class::isInstance));
    if (machine != null && unlinked) {
      findings.add(nodeRef(linked, machine));
    }
    for (Change change : plan.changes()) {
      if (change instanceof Change.OfNode ofNode) {
        ofNode.edits().stream()
            .filter(
                edit ->
                    !edit.key().name().equals(Node.MACHINE_ANNOTATION)
                        && edit.source().kind() != Kind.INSTANCE)
            .forEach(
                edit ->
                    findings.add(
                        edit.key().equals(Key.of(Taint.STARTUP)) && edit.to() == null
                            ? KeyFindings.startupTaintKept(
                                linked.node(), "no Nameplate controller has lifted it")
                            : KeyFindings.notApplied(
                                linked.node(), edit, cause(edit, unlinked), REMEDY)));
      }
    }
    return findings;
  }

  private static boolean hasClusterApi(Cluster cluster) {
    return cluster.count(Kind.CAPI_MACHINE) > 0;
  }

  private static Optional<Finding> providerId(Plan plan, Linked linked, Cluster cluster) {
    List<String> evidence = new ArrayList<>();
    for (Change change : plan.changes()) {
      ProviderId id =
          change instanceof Change.OfNode node
              ? node.providerId()
              : change instanceof Change.OfMachine machine ? machine.providerId() : null;
      if (id != null) {
        evidence.add(change.object() + " should have " + id);
      }
    }
    if (evidence.isEmpty()) {
      return Optional.empty();
    }
    Machine machine = linked.machine();
    Candidate counterpart =
        (machine == null ? linked.instanceLink() : linked.machineLink()).candidates().get(0);
    evidence.add(linked.node().id() + " and " + counterpart);
    String cause;
    if (machine == null) {
      evidence.add(
          counterpart.id() + " is named '" + requireNonNull(linked.instance()).displayName() + "'");
      cause = "the Node registered without a providerID, and its instance is proven";
    } else if (BareMetal.of(machine, cluster).isPresent()) {
      cause = "bare metal has no cloud provider to set the providerID, and the host is provisioned";
    } else {
      cause = "the providerID is empty, and nothing has copied it between the Machine and its Node";
    }
    return Optional.of(
        IdFindings.missing(linked.node(), counterpart.id(), cause, REMEDY).withEvidence(evidence));
  }

  private static Finding nodeRef(Linked linked, Machine machine) {
    Candidate candidate = linked.machineLink().candidates().get(0);
    boolean sameId =
        machine.providerId() != null && machine.providerId().equals(linked.node().providerId());
    String cause;
    if (machine.nodeRef() != null) {
      cause = "the Machine's nodeRef names a Node that is gone";
    } else if (machine.isClusterApi()) {
      cause =
          "the Machine has no nodeRef"
              + (sameId
                  ? ", although the providerIDs are equal"
                  : ": Cluster API links only by an equal providerID");
    } else {
      cause =
          "the Machine has no nodeRef"
              + (sameId || candidate.has(Evidence.Signal.ADDRESS)
                  ? ", although its Node has joined"
                  : ": nodelink links only by an equal providerID or a shared InternalIP, and finds"
                      + " neither");
    }
    return Finding.of(
            ClusterCode.LINK_MISSING,
            Severity.ERROR,
            cause,
            machine.isClusterApi() && sameId ? "check Cluster API's Machine controller" : REMEDY)
        .about(linked.node().id().toString(), machine.id().toString())
        .withEvidence(linked.node().id() + " and " + candidate)
        .withConsequence(
            "the Machine's labels and taints do not reach the Node, its serving certificate is not"
                + " approved, and its set counts it as not ready");
  }

  private static String cause(Edit edit, boolean unlinked) {
    String source = edit.source().kind().label();
    if (edit.to() == null) {
      return "the "
          + source
          + " no longer declares "
          + KeyFindings.shown(edit)
          + ", and the Node still has it";
    }
    String why =
        unlinked && edit.source().kind() != Kind.POLICY
            ? "the Machine is not linked to its Node"
            : edit.source().kind() == Kind.MACHINE_SET
                ? "a MachineSet's edit reaches only new Machines"
                : "nothing has applied it";
    return "the " + source + " declares " + KeyFindings.shown(edit) + ", but " + why;
  }
}
