package dev.nameplate.e2e.controller;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.e2e.objects.Api;
import dev.nameplate.e2e.objects.Item;
import dev.nameplate.e2e.objects.Type;
import dev.nameplate.e2e.objects.Waiting;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.ControllerProcess;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.TestCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A policy's keys go when it is deleted, and never because its CRD is. */
class PolicyCrdTest {
  private static final String CRDS = "customresourcedefinitions.apiextensions.k8s.io";
  private static TestCluster cluster;
  private static Api api;
  private static Path kubeconfig;
  private ControllerProcess controller;

  @BeforeAll
  static void startCluster() {
    cluster = TestCluster.start();
    api = Api.of(cluster);
    kubeconfig = Chart.serviceAccountKubeconfig(cluster);
    Chart.installCrds(cluster);
  }

  @AfterAll
  static void stopCluster() {
    cluster.close();
  }

  @AfterEach
  void stopController() {
    controller.terminate();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whenTheCrdGoesNodesKeepTheirKeys(boolean hearsOfItLate) {
    String name = "survivor-" + hearsOfItLate;
    String match = "spec: {match: {names: [" + name + "]}, ";
    List<String> keys = IntStream.range(0, 10).mapToObj(index -> "doomed-" + index).toList();
    keys.forEach(key -> api.policy(key, match + "labels: {" + key + ": kept}}"));
    Item node = api.node(name);
    controller = Programs.controller(kubeconfig).waitReady();
    keys.forEach(key -> node.awaitLabel(key, "kept"));

    Runnable replaceCrd =
        () -> {
          cluster.kubectl("delete", "crd", "nodepolicies.nameplate.dev").orThrow();
          Chart.installCrds(cluster);
        };
    if (hearsOfItLate) {
      controller.daemon().freezeDuring(replaceCrd);
    } else {
      replaceCrd.run();
    }
    Item later = api.policy("later", match + "labels: {later: 'yes'}}");
    node.awaitLabel("later", "yes");
    later.delete();

    assertThat(node.awaitNoLabel("later").labels()).containsOnlyKeys(keys);
  }

  @Test
  void anUnreadableCrdIsReportedAndReadOnceTheRightIsBack() {
    cluster
        .kubectl(
            "patch",
            "clusterrole",
            Chart.RELEASE,
            "--type=json",
            "-p",
            """
            [{"op": "replace", "path": "/rules", "value": [
              {"apiGroups": ["", "nameplate.dev"], "resources": ["*"], "verbs": ["*"]}]}]
            """)
        .orThrow();
    Item policy = api.policy("blind", "spec: {match: {names: [blind]}, labels: {blind: 'yes'}}");
    api.policy("meanwhile", "spec: {match: {names: [blind]}, labels: {meanwhile: 'yes'}}");
    Item node = api.node("blind");
    try {
      controller = Programs.controller(kubeconfig).waitReady();
      node.awaitLabel("blind", "yes");
      assertThat(controller.log()).contains("not checked: " + CRDS);
      api.item(Type.POLICY, "meanwhile").delete();
      assertThat(
              Programs.cli(
                      "audit",
                      "--kubeconfig",
                      kubeconfig.toString(),
                      "--controller-namespace",
                      Chart.NAMESPACE)
                  .stdout())
          .contains("the keys of deleted policies");
    } finally {
      Chart.serviceAccountKubeconfig(cluster);
    }

    String uid =
        cluster
            .kubectl("get", "crd", "nodepolicies.nameplate.dev", "-o=jsonpath={.metadata.uid}")
            .orThrow()
            .stdout();
    Waiting.eventually(
        () ->
            assertThat(cluster.client().configMaps().inNamespace(Chart.NAMESPACE).list().getItems())
                .anyMatch(
                    records ->
                        records
                            .getData()
                            .toString()
                            .contains("\"policy\":\"blind\",\"definitionUid\":\"" + uid)));
    policy.delete();
    assertThat(node.awaitNoLabel("blind").labels())
        .as("that policy may have gone with an earlier CRD")
        .containsKey("meanwhile");
  }
}
