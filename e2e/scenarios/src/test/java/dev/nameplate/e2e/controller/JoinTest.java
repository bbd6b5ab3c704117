package dev.nameplate.e2e.controller;

import static dev.nameplate.e2e.objects.Parts.uuid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.e2e.objects.Api;
import dev.nameplate.e2e.objects.Item;
import dev.nameplate.e2e.objects.Type;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.ControllerProcess;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.TestCluster;
import dev.nameplate.testbed.kubelet.RealKubelet;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.metadata.FakeMetadata;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("kubelet")
class JoinTest {
  @Test
  void aRealKubeletThatWaitsForACloudControllerJoinsWithNoManualStep(@TempDir Path root) {
    RealKubelet.assumeAvailable();
    String server = uuid("joining");
    try (TestCluster cluster = TestCluster.start();
        FakeOpenStack nova = new FakeOpenStack();
        FakeMetadata metadata = FakeMetadata.start().openStack(server, "gpu-1");
        RealKubelet kubelet = new RealKubelet(cluster, root).hostName("gpu-1")) {
      Api api = Api.of(cluster);
      Chart.installCrds(cluster);
      api.policy(
          "gpu",
          "spec: {match: {instanceMetadata: {role: gpu}}, labels: {node-role.kubernetes.io/gpu:"
              + " ''}}");
      nova.add(server, "gpu-1", kubelet.address())
          .withObject("/metadata")
          .put("role", "gpu")
          .put("cluster", "prod");
      new FakeHost(root).openStack(server).hostName("gpu-1");
      Programs.agent(
              "apply",
              "--kubelet",
              "kubeadm",
              "--root",
              root.toString(),
              "--metadata-url",
              metadata.url(),
              "--external-cloud-provider",
              "--startup-taint")
          .orThrow();

      try (ControllerProcess controller = Programs.admittingController(cluster, nova)) {
        controller.waitReady();
        Item node = api.item(Type.NODE, "gpu-1");
        kubelet
            .start()
            .waitUntil(
                "labelled",
                () ->
                    node.labels().containsKey("node-role.kubernetes.io/gpu")
                        && node.taints().isEmpty());
        cluster
            .kubectl(
                "run",
                "hello",
                "--image",
                RealKubelet.SHELL_IMAGE,
                "--overrides",
                "{\"spec\":{\"nodeName\":\"gpu-1\",\"hostNetwork\":true}}",
                "--",
                "/bin/sh",
                "-c",
                "echo hello from the node; sleep 600")
            .orThrow();

        // The API server verifies kubelet's serving certificate against the cluster's CA.
        kubelet.waitUntil(
            "serving logs",
            () -> cluster.kubectl("logs", "hello").stdout().contains("hello from the node"));
        assertThat(node.providerId()).isEqualTo("openstack:///" + server);
        assertThat(node.labels()).containsEntry("topology.kubernetes.io/region", "north");
        assertThat(api.list(Type.REQUEST))
            .filteredOn(
                request ->
                    request.at("/status/conditions/0/reason").asText().equals("NameplateApprove"))
            .extracting(request -> request.at("/spec/signerName").asText())
            .contains(
                "kubernetes.io/kube-apiserver-client-kubelet", "kubernetes.io/kubelet-serving");
      }
    }
  }
}
