package dev.nameplate.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.ControllerProcess;
import dev.nameplate.testbed.MachineApis;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FixThenControllerTest {
  private static final String VM = "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01";
  private static final String OBJECTS =
      """
      apiVersion: v1
      kind: Node
      metadata: {name: infra-1}
      status: {conditions: [{type: Ready, status: "True"}], nodeInfo: {systemUUID: %s}}
      ---
      apiVersion: machine.openshift.io/v1beta1
      kind: Machine
      metadata: {name: infra-1, labels: {machine.openshift.io/cluster-api-machineset: infra}}
      spec: {providerID: "ovirt://%<s", metadata: {labels: {node-role.kubernetes.io/infra: ""}}}
      ---
      apiVersion: machine.openshift.io/v1beta1
      kind: MachineSet
      metadata: {name: infra}
      spec: {template: {spec: {metadata: {labels: {node-role.kubernetes.io/infra: "", tier: gold}}}}}
      ---
      apiVersion: nameplate.dev/v1alpha1
      kind: NodePolicy
      metadata: {name: gpu}
      spec: {match: {names: ["infra-*"]}, taints: [{key: gpu, effect: NoSchedule}]}
      """
          .formatted(VM);

  @Test
  void fixLeavesTheControllerNothingToDoAndHandsItsKeysOver() {
    try (TestCluster cluster = TestCluster.start()) {
      MachineApis.install(cluster, MachineApis.OPENSHIFT);
      cluster.kubectl("apply", "-f", Checkout.file("controller/chart/crds").toString()).orThrow();
      cluster
          .kubectl("wait", "--for=condition=Established", "crd/nodepolicies.nameplate.dev")
          .orThrow();
      cluster.apply(OBJECTS);
      Map<String, String> environment = Map.of("KUBECONFIG", cluster.kubeconfig().toString());

      Result fixed =
          Programs.cli(
                  environment, "fix", "--apply", "--controller-namespace=default", "-o", "json")
              .orThrow();
      assertThat(fixed.json().path("changes")).hasSize(3);
      assertThat(taints(cluster)).contains("gpu");

      try (ControllerProcess controller =
          Programs.controller(cluster.kubeconfigFor("controller", "system:masters")).waitReady()) {
        // A policy's status is written once every Node has been planned.
        await()
            .atMost(Duration.ofMinutes(2))
            .untilAsserted(
                () ->
                    assertThat(
                            cluster
                                .kubectl(
                                    "get", "nodepolicy", "gpu", "-o=jsonpath={.status.matched}")
                                .stdout())
                        .as(controller.log())
                        .isEqualTo("1"));
        assertThat(cluster.changesBy("controller"))
            .isNotEmpty()
            .allMatch(write -> write.uri().contains("/nodepolicies/gpu/status"));
        assertThat(Programs.cli(environment, "audit").orThrow().stdout())
            .isEqualTo("1 Node and 1 Machine: no problems found.\n");

        cluster.kubectl("delete", "nodepolicy", "gpu").orThrow();
        await()
            .atMost(Duration.ofMinutes(2))
            .untilAsserted(() -> assertThat(taints(cluster)).doesNotContain("gpu"));
      }
    }
  }

  private static List<String> taints(TestCluster cluster) {
    return cluster.client().nodes().withName("infra-1").get().getSpec().getTaints().stream()
        .map(taint -> taint.getKey())
        .toList();
  }
}
