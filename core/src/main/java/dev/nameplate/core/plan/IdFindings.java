package dev.nameplate.core.plan;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.Host;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.link.BareMetal;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.WellKnown;

/** Says why a providerID is missing or differs. */
final class IdFindings {
  static final String UNPAIRED =
      "the autoscaler and the Machine controllers pair by providerID; the autoscaler can remove the"
          + " instance as unregistered";
  private static final String REREGISTER =
      "a providerID cannot be changed: save the Node's labels and taints, check etcd's quorum if it"
          + " is a control-plane Node, drain and delete it, then restart kubelet with the right ID";

  private IdFindings() {}

  static Finding speltDifferently(Node node, Machine machine) {
    return mismatch(
        node, machine, "the Node and its Machine spell one instance's providerID differently");
  }

  static Finding differentInstances(Node node, Machine machine) {
    return mismatch(
        node, machine, "the Node and its Machine hold the providerIDs of different instances");
  }

  static Finding hostNotProvisioned(Node node, Machine machine, Host host) {
    return missing(
            node,
            machine.id(),
            "the host is not provisioned yet, and a Machine that gets its providerID earlier is"
                + " marked Failed",
            "wait for the BareMetalHost, or find out why it is stuck")
        .withEvidence(host.id() + " is in state '" + host.state() + "'");
  }

  static Finding noneKnown(Node node, Machine machine, Cluster cluster) {
    if (machine.infrastructure() != null && cluster.isUnknown(Kind.HOST)) {
      return missing(
          node,
          machine.id(),
          "the Machine is on bare metal and has no providerID, and BareMetalHosts could not be"
              + " read",
          "get the right to list BareMetalHosts, or add them to the dump");
    }
    for (Host host : BareMetal.hostsOf(machine, cluster)) {
      if (host.meta().uid().isEmpty() || host.id().namespace().isEmpty()) {
        return missing(
                node,
                machine.id(),
                "bare metal has no cloud provider to set the providerID, and the dump lacks the"
                    + " host's namespace or UID",
                "run 'nameplate fix' on the live cluster, or save the BareMetalHost whole")
            .withEvidence(host.id() + " is in state '" + host.state() + "'");
      }
    }
    return missing(
        node,
        machine.id(),
        "the Machine has no providerID, and no provisioned host names it as its consumer",
        "check the Machine's provider; on bare metal, check the BareMetalHost's spec.consumerRef"
            + " and that Nameplate may read hosts");
  }

  static Finding withheld(Node node, ObjectId source, ProviderId id, String obstacle) {
    return missing(
            node,
            source,
            "the providerID is not written, because " + obstacle,
            "remove that cause; a providerID can be set only once")
        .withEvidence(source + " has " + id);
  }

  static Finding machineUnanchored(Node node, Machine machine, ProviderId id) {
    return missing(
            node,
            machine.id(),
            "the Machine's providerID is not written, because only the Node's own claims tie it to"
                + " the Machine",
            KeyFindings.ANCHOR)
        .withEvidence(machine.id() + " should have " + id);
  }

  static Finding behindBrokenLink(Node node, Machine machine) {
    return missing(
        node,
        machine.id(),
        "the Node has no providerID, and its link to a Machine is not proven",
        "prove the link first; a guessed providerID gets Nodes deleted");
  }

  static Finding held(Node node, Machine machine) {
    return Finding.of(
            ClusterCode.CHANGE_HELD,
            Severity.WARNING,
            "the providerID waits, because nodelink would answer it by applying the Machine's"
                + " disruptive keys",
            "annotate the Machine or its MachineSet with " + WellKnown.ALLOW_DISRUPTION + "=true")
        .about(node.id().toString(), machine.id().toString())
        .withConsequence(UNPAIRED);
  }

  static Finding missing(Node node, ObjectId other, String cause, String remedy) {
    return Finding.of(
            ClusterCode.PROVIDER_ID_MISSING,
            other.kind() == Kind.INSTANCE ? Severity.WARNING : Severity.ERROR,
            cause,
            remedy)
        .about(node.id().toString(), other.toString())
        .withConsequence(
            other.kind() == Kind.INSTANCE
                ? "cloud controllers and drivers look the instance up by name, which fails once it"
                    + " is renamed or has a twin"
                : UNPAIRED);
  }

  private static Finding mismatch(Node node, Machine machine, String cause) {
    return Finding.of(ClusterCode.PROVIDER_ID_MISMATCH, Severity.ERROR, cause, REREGISTER)
        .about(node.id().toString(), machine.id().toString())
        .withEvidence(
            node.id()
                + " has "
                + node.providerId()
                + "; "
                + machine.id()
                + " has "
                + machine.providerId())
        .withConsequence(UNPAIRED);
  }
}
