package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.IdReader;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.ReaderPod;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.node.Taint;
import dev.nameplate.core.plan.Linked;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Says why no cloud controller has lifted a Node's uninitialized taint. */
final class Uninitialized {
  private Uninitialized() {}

  static Stream<Finding> check(Scene scene) {
    List<ReaderPod> pods =
        scene.cluster().all(Kind.POD, ReaderPod.class).stream()
            .filter(pod -> IdReader.named(pod.name()).orElse(null) == IdReader.CLOUD_CONTROLLER)
            .toList();
    Finding withoutController = withoutController(pods, scene.cluster());
    Optional<ObjectId> running = scene.readers().sign(IdReader.CLOUD_CONTROLLER);
    return scene.nodes().stream()
        .filter(linked -> linked.node().has(Taint.UNINITIALIZED))
        .map(
            linked ->
                running
                    .map(sign -> failedLookup(linked, sign))
                    .orElse(withoutController)
                    .about(linked.node().id().toString())
                    .withConsequence(
                        "the uninitialized taint stays, and ordinary pods, CoreDNS among them,"
                            + " cannot run on the Node"));
  }

  private static Finding withoutController(List<ReaderPod> pods, Cluster cluster) {
    if (!pods.isEmpty()) {
      Finding finding =
          pods.stream().allMatch(pod -> pod.state() == ReaderPod.State.UNSCHEDULED)
              ? finding(
                  "the cloud controller is installed, but is unschedulable",
                  "let its Pod tolerate "
                      + Taint.UNINITIALIZED.key()
                      + " and the control plane's taints, and check its nodeSelector; 'kubectl"
                      + " describe pod' gives the scheduler's reason")
              : finding(
                  "the cloud controller is installed, but its Pod is failing",
                  "read that Pod's log; on OpenStack, run 'nameplate cloud-config check --login' on"
                      + " its cloud.conf");
      return finding.withEvidence(
          pods.stream()
              .map(pod -> pod.id() + " is " + pod.state().name().toLowerCase(Locale.ROOT))
              .toList());
    }
    String install =
        "install the cloud's controller, or set nameplate.initialize-nodes; do not just remove the"
            + " taint, or the Node never gets its providerID and zone";
    if (cluster.coverage(Kind.POD) instanceof Coverage.Read) {
      return finding("kubelet waits for a cloud controller, and none is installed", install);
    }
    return !(cluster.coverage(Kind.LEASE) instanceof Coverage.Read)
        ? finding(
            "kubelet waits for a cloud controller, and without Leases and Pods it is not known"
                + " whether one runs",
            "look for its Pod, or audit with Leases and Pods; if there is none, " + install)
        : finding(
            "kubelet waits for a cloud controller, and none holds a Lease: it is absent, or its Pod"
                + " does not run",
            "look for its Pod; if there is none, " + install);
  }

  private static Finding failedLookup(Linked linked, ObjectId sign) {
    String cause = "a cloud controller runs, but its look-up of the Node has failed";
    Finding finding =
        linked.node().providerId() == null
            ? finding(
                cause + ": without a providerID, it needs exactly one instance of the Node's name",
                "run 'nameplate fix --cloud-config FILE' to prove and set the providerID, and"
                    + " nameplate-agent on new nodes")
            : finding(
                cause,
                "read its log; check that its credentials see the instance, and that kubelet's"
                    + " --node-ip is one of the instance's addresses");
    return finding.withEvidence(sign + " shows the cloud controller");
  }

  private static Finding finding(String cause, String remedy) {
    return Finding.of(ClusterCode.NODE_UNINITIALIZED, Severity.ERROR, cause, remedy);
  }
}
