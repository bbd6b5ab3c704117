package dev.nameplate.core.plan;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.link.Candidate;
import dev.nameplate.core.link.Evidence;
import dev.nameplate.core.link.Link;
import dev.nameplate.core.node.WellKnown;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Says which link is broken, and what depends on it. */
final class LinkFindings {
  private LinkFindings() {}

  static List<Finding> of(Linked linked, Cluster cluster, Instant now) {
    Node node = linked.node();
    Link link = linked.machineLink();
    if (link instanceof Link.Proven) {
      Machine machine = linked.openShiftMachine();
      return machine == null || linked.isMachineAnchored()
          ? List.of()
          : List.of(
              about(
                      node,
                      link,
                      Finding.of(
                          ClusterCode.LINK_MISSING,
                          Severity.WARNING,
                          "the Machine gets no nodeRef, because only the Node's own claims tie it"
                              + " to the Machine and their names differ",
                          KeyFindings.ANCHOR))
                  .withConsequence(
                      "the Machine is not written to, and the Node gets no role or certificate from"
                          + " it"));
    }
    List<Machine> machines =
        link.candidates().stream()
            .flatMap(candidate -> cluster.find(candidate.id(), Machine.class).stream())
            .filter(machine -> !Linked.isLeftAlone(machine, cluster))
            .toList();
    if (machines.isEmpty()) {
      return link.candidates().isEmpty() && !node.isJoining(now)
          ? danglingAnnotation(node, cluster)
          : List.of();
    }
    List<Finding> findings = new ArrayList<>();
    List<Edit> missing =
        machines.size() == 1 && !(link instanceof Link.Contested)
            ? missingKeys(node, machines.get(0))
            : List.of();
    findings.add(about(node, link, verdict(node, link, machines, missing.isEmpty())));
    if (machines.size() == 1 && !(link instanceof Link.Contested)) {
      Machine machine = machines.get(0);
      missing.forEach(edit -> findings.add(KeyFindings.behindBrokenLink(node, edit)));
      if (link.candidates().get(0).has(Evidence.Signal.OTHER_PROVIDER_ID)
          && machine.providerId() != null) {
        findings.add(IdFindings.differentInstances(node, machine));
      } else if (node.providerId() == null) {
        findings.add(IdFindings.behindBrokenLink(node, machine));
      }
    }
    return findings;
  }

  static Finding noNode(Machine machine) {
    return Finding.of(
            ClusterCode.LINK_MISSING,
            Severity.WARNING,
            machine.nodeRef() == null
                ? "the Machine has no nodeRef, and no Node has its providerID, hardware, address or"
                    + " name"
                : "the Machine's nodeRef names a Node that does not exist",
            "check that its kubelet runs and that its certificate request was approved; if its Node"
                + " has joined, annotate the Machine with "
                + WellKnown.NODE_NAME
                + "=<node>")
        .about(machine.id().toString())
        .withEvidence(
            machine.id()
                + (machine.phase().isEmpty()
                    ? " has no phase, and "
                    : " is in phase '" + machine.phase() + "' with ")
                + (machine.providerId() == null
                    ? "no providerID"
                    : "providerID " + machine.providerId()))
        .withConsequence(
            "its labels and taints reach no Node, and a health check or the autoscaler may replace"
                + " it");
  }

  static Finding strayNodeRef(Machine machine, String nodeName) {
    return Finding.of(
            ClusterCode.LINK_CONFLICT,
            Severity.ERROR,
            "the Machine's nodeRef names a Node that the evidence gives to another Machine",
            "clear the Machine's status.nodeRef before anything deletes the Machine")
        .about(machine.id().toString(), ObjectId.node(nodeName).toString())
        .withConsequence("deleting this Machine would drain and delete that Node");
  }

  private static Finding verdict(Node node, Link link, List<Machine> machines, boolean hasItsKeys) {
    if (link instanceof Link.Contested) {
      return Finding.of(
              ClusterCode.LINK_CONFLICT,
              Severity.ERROR,
              "more than one Node claims the same Machine",
              "find out which Node is the Machine; delete a Node that is left over from a rename,"
                  + " and re-create a clone from a clean image")
          .withConsequence(
              "a Node that holds the Machine keeps it, and nothing is written to the other"
                  + " claimants");
    }
    if (link instanceof Link.Contradicted) {
      boolean several =
          link.candidates().stream()
                  .filter(
                      candidate ->
                          !candidate.has(Evidence.Weight.CONTRADICTION)
                              && !candidate.has(Evidence.Weight.VETO))
                  .count()
              > 1;
      return Finding.of(
              ClusterCode.LINK_CONFLICT,
              Severity.ERROR,
              several
                  ? "the Node matches more than one Machine"
                  : "the Node looks like this Machine's, but other evidence says that it is another"
                      + " machine",
              "compare the evidence; a Node from another stack is best left alone, and a wrong"
                  + " record must be corrected at its source")
          .withConsequence("the Node gets no providerID, labels or taints from the Machine");
    }
    boolean worksAnyway =
        hasItsKeys
            && node.providerId() != null
            && link.candidates().stream()
                .anyMatch(candidate -> candidate.has(Evidence.Signal.NODE_REF));
    return Finding.of(
            ClusterCode.LINK_UNPROVEN,
            worksAnyway ? Severity.INFO : Severity.WARNING,
            "too little evidence ties the Node to "
                + (machines.size() == 1 ? "its likely Machine" : "any of these Machines")
                + "; a name or an address alone can be shared",
            KeyFindings.ANCHOR)
        .withConsequence(
            "the Node gets no providerID, labels, taints or serving certificate from the Machine");
  }

  private static List<Edit> missingKeys(Node node, Machine machine) {
    return machine.isClusterApi()
        ? List.of()
        : machine.declared().entries().entrySet().stream()
            .filter(entry -> !entry.getValue().equals(node.keys().get(entry.getKey())))
            .map(
                entry ->
                    new Edit(
                        entry.getKey(),
                        node.keys().get(entry.getKey()),
                        entry.getValue(),
                        machine.id()))
            .toList();
  }

  private static List<Finding> danglingAnnotation(Node node, Cluster cluster) {
    String named = node.keys().annotations().get(Node.MACHINE_ANNOTATION);
    if (named == null || !(cluster.coverage(Kind.MACHINE) instanceof Coverage.Read)) {
      return List.of();
    }
    return List.of(
        Finding.of(
                ClusterCode.LINK_MISSING,
                Severity.WARNING,
                "the Node's annotation names a Machine, but no Machine has its providerID,"
                    + " hardware, address or name",
                "if the Machine was deleted, drain and delete the Node too; " + KeyFindings.ANCHOR)
            .about(node.id().toString())
            .withEvidence(node.id() + " names " + named)
            .withConsequence("no MachineSet edit, health check or scale-down reaches the Node"));
  }

  private static Finding about(Node node, Link link, Finding finding) {
    List<String> objects = new ArrayList<>(List.of(node.id().toString()));
    List<String> evidence = new ArrayList<>();
    for (Candidate candidate : link.candidates()) {
      objects.add(candidate.id().toString());
      evidence.add(node.id() + " and " + candidate);
    }
    if (link instanceof Link.Contested contested) {
      contested.rivals().forEach(rival -> objects.add(ObjectId.node(rival).toString()));
      evidence.add(
          contested.counterpart().id()
              + " is also claimed by "
              + String.join(", ", contested.rivals()));
    }
    return finding.about(objects).withEvidence(evidence);
  }
}
