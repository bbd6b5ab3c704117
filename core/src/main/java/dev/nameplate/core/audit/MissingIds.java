package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.IdReader;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.link.BareMetal;
import dev.nameplate.core.node.Scheme;
import dev.nameplate.core.node.Taint;
import dev.nameplate.core.plan.Linked;
import java.util.stream.Stream;

/** Empty providerIDs that no plan speaks of, because there is nothing to take one from. */
final class MissingIds {

  private MissingIds() {}

  static Stream<Finding> check(Scene scene) {
    return scene.nodes().stream().flatMap(linked -> check(linked, scene));
  }

  private static Stream<Finding> check(Linked linked, Scene scene) {
    Node node = linked.node();
    Machine machine = linked.machine();
    if (node.providerId() != null) {
      // Without a provisioned host, the plan gives the reason.
      return machine != null
              && machine.isClusterApi()
              && machine.providerId() == null
              && BareMetal.of(machine, scene.cluster())
                  .filter(metal -> metal.host().isProvisioned())
                  .isPresent()
          ? Stream.of(onClusterApiMachine(node, machine))
          : Stream.empty();
    }
    boolean hasOtherFinding =
        !linked.machineLink().candidates().isEmpty()
            || (linked.instance() != null
                && !scene.cluster().isUnknown(Kind.MACHINE)
                && !scene.cluster().isUnknown(Kind.CAPI_MACHINE))
            || node.has(Taint.UNINITIALIZED);
    if (hasOtherFinding) {
      return Stream.empty();
    }
    Finding finding = byReader(node, scene).about(node.id().toString());
    return Stream.of(
        finding.withEvidence(
            Stream.concat(finding.evidence().stream(), likelyInstances(linked, scene)).toList()));
  }

  /** Too little to write an ID from, and enough for a person to start with. */
  private static Stream<String> likelyInstances(Linked linked, Scene scene) {
    return linked.instanceLink().candidates().stream()
        .filter(candidate -> linked.instance() == null)
        .flatMap(
            candidate ->
                scene
                    .cluster()
                    .find(candidate.id(), Instance.class)
                    .map(
                        instance ->
                            instance.providerId()
                                + " is not proven: "
                                + linked.node().id()
                                + " and "
                                + candidate)
                    .stream());
  }

  private static String runAgent(Scene scene) {
    return scene.cluster().inventory().isPresent()
        ? "run nameplate-agent on the node, which reads its own instance ID and hands it to kubelet"
        : "give --cloud-config or --aws-region, so that 'nameplate fix' can prove and fill the ID;"
            + " run nameplate-agent on the node, so that it keeps the ID when it registers again";
  }

  private static Finding byReader(Node node, Scene scene) {
    Readers readers = scene.readers();
    return readers
        .sign(IdReader.AUTOSCALER)
        .map(
            sign ->
                missing(Severity.ERROR, "an autoscaler runs", runAgent(scene))
                    .withEvidence(sign + " shows the autoscaler")
                    .withConsequence(
                        "the autoscaler pairs instances with Nodes by providerID, and can terminate"
                            + " this one's instance as unregistered"))
        .or(
            () ->
                readers
                    .deletingCloudController()
                    .map(
                        sign ->
                            besideCloud("a cloud controller runs", scene)
                                .withEvidence(sign + " shows the cloud controller")))
        .or(
            () ->
                readers
                    .sign(IdReader.LOAD_BALANCER_CONTROLLER)
                    .map(
                        sign ->
                            missing(
                                    Severity.WARNING,
                                    "the AWS Load Balancer Controller runs",
                                    runAgent(scene))
                                .withEvidence(sign + " shows the controller")
                                .withConsequence(
                                    "the Node is left out of load balancers' target groups")))
        .or(
            () ->
                readers
                    .cloud()
                    .map(
                        cloud ->
                            besideCloud(
                                "other Nodes have " + Readers.nameOf(cloud) + ":// IDs", scene)))
        .orElseGet(
            () ->
                scene.pointsAtUnreadMachine(node)
                    ? missing(
                            Severity.WARNING, "it names a Machine", "audit again with the Machines")
                        .withConsequence(
                            "the autoscaler and the Machine controllers pair by providerID")
                    : missing(
                        Severity.INFO,
                        "nothing was seen that needs one",
                        "nothing now; before adding a cloud controller, an autoscaler or a cloud's"
                            + " load balancer or storage driver, run nameplate-agent on the"
                            + " nodes"));
  }

  private static Finding besideCloud(String cause, Scene scene) {
    String outside =
        scene.readers().cloud().orElse(null) == Scheme.HCLOUD
            ? "; for a machine outside the cloud, 'nameplate-agent apply --platform baremetal'"
                + " gives an ID that Hetzner's cloud controller leaves alone"
            : "; for a machine outside the cloud, check first that the cloud controller leaves"
                + " foreign IDs alone, as not all do";
    return missing(Severity.WARNING, cause, runAgent(scene) + outside)
        .withConsequence(
            "a cloud controller looks the Node up by name and, if it finds nothing, can delete it"
                + " with its labels and taints as soon as it is not Ready");
  }

  private static Finding onClusterApiMachine(Node node, Machine machine) {
    return Finding.of(
            ClusterCode.PROVIDER_ID_MISSING,
            Severity.ERROR,
            "the Node has a providerID, but its Cluster API Machine has none",
            "check the infrastructure provider, which alone may set it")
        .about(node.id().toString(), machine.id().toString())
        .withEvidence(node.id() + " has " + node.providerId())
        .withConsequence(
            "Cluster API cannot link the two, and a health check may replace the Machine");
  }

  private static Finding missing(Severity severity, String cause, String remedy) {
    return Finding.of(
        ClusterCode.PROVIDER_ID_MISSING,
        severity,
        "the Node has no providerID, and " + cause,
        remedy);
  }
}
