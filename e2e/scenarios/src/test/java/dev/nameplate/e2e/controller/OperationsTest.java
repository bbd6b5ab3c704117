package dev.nameplate.e2e.controller;

import static dev.nameplate.e2e.objects.Parts.CONSENT;
import static dev.nameplate.e2e.objects.Parts.INFRA;
import static dev.nameplate.e2e.objects.Parts.declares;
import static dev.nameplate.e2e.objects.Parts.ip;
import static dev.nameplate.e2e.objects.Parts.label;
import static dev.nameplate.e2e.objects.Parts.onOpenStack;
import static dev.nameplate.e2e.objects.Parts.ownedBy;
import static dev.nameplate.e2e.objects.Parts.taint;
import static dev.nameplate.e2e.objects.Parts.template;
import static dev.nameplate.e2e.objects.Parts.uuid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nameplate.e2e.objects.Api;
import dev.nameplate.e2e.objects.Item;
import dev.nameplate.e2e.objects.Type;
import dev.nameplate.e2e.objects.Waiting;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.ControllerProcess;
import dev.nameplate.testbed.MachineApis;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Starts, stops, crashes and missing rights. Each test has controllers of its own. */
class OperationsTest {
  private static TestCluster cluster;
  private static Api api;
  private static Path kubeconfig;
  private final List<ControllerProcess> started = new ArrayList<>();

  @BeforeAll
  static void startCluster() {
    cluster = TestCluster.start();
    api = Api.of(cluster);
    kubeconfig = Chart.serviceAccountKubeconfig(cluster);
    MachineApis.install(cluster, MachineApis.OPENSHIFT);
    Chart.installCrds(cluster);
  }

  @AfterAll
  static void stopCluster() {
    cluster.close();
  }

  @AfterEach
  void stopControllers() {
    started.forEach(ControllerProcess::kill);
    cluster.client().leases().inNamespace(Chart.NAMESPACE).delete();
  }

  private ControllerProcess start(Map<String, String> settings) {
    ControllerProcess controller = Programs.controller(kubeconfig, settings);
    started.add(controller);
    return controller.waitReady();
  }

  private static int changes() {
    return Waiting.steady(Duration.ofMillis(1500), () -> cluster.changesBy(Chart.USER).size());
  }

  private static boolean leads(ControllerProcess controller) {
    return controller.metrics().contains("nameplate_leader 1");
  }

  @Test
  void aRestartWritesNothingButWhatChangedWhileItWasDown() {
    Item machine = api.machine("steady", onOpenStack("steady"), declares(INFRA, ""));
    Item node = api.node("steady", onOpenStack("steady"));
    api.policy("stays", "spec: {match: {names: [steady]}, labels: {stays: 'yes'}}");
    Item goes = api.policy("goes", "spec: {match: {names: [steady]}, labels: {goes: 'yes'}}");
    ControllerProcess first = start(Map.of());
    machine.awaitNodeRef(node);
    goes.awaitValue("/status/matched", "1");
    int before = changes();

    ControllerProcess second = start(Map.of());
    assertThat(leads(second)).isFalse();
    first.terminate();
    assertThat(
            cluster
                .client()
                .leases()
                .inNamespace(Chart.NAMESPACE)
                .withName("nameplate-controller")
                .get()
                .getSpec()
                .getHolderIdentity())
        .as("the Lease is handed over, not left to run out")
        .isNotEqualTo(first.log().replaceFirst("(?s).*leading, as (\\S+).*", "$1"));
    assertThat(first.log()).containsOnlyOnce("no longer leading");
    Waiting.eventually(() -> assertThat(leads(second)).isTrue());
    assertThat(changes()).isEqualTo(before);

    second.terminate();
    goes.delete();
    start(Map.of());
    assertThat(node.awaitNoLabel("goes").labels()).containsKeys("stays", INFRA);
  }

  @Test
  void killingTheLeaderInTheMiddleOfALargeChangeLosesAndRepeatsNothing() {
    int size = 500;
    Item set = api.create(Type.MACHINE_SET, "fleet", template(declares("old", "1")));
    String owner = ownedBy(set);
    IntStream.range(0, size)
        .parallel()
        .forEach(
            index -> {
              String name = "fleet-" + index;
              api.machine(name, owner, onOpenStack(name), declares("old", "1"));
              api.node(name, onOpenStack(name));
            });
    ControllerProcess leader = start(Map.of());
    Waiting.eventually(
        () -> assertThat(leader.log().split("set nodeRef to fleet-", -1)).hasSize(size + 1));
    start(Map.of());
    int before = changes();

    set.patch(template(declares("old", null)), template(declares("new", "1")));
    await()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofMinutes(2))
        .until(() -> leader.log().contains("add label new=1"));
    leader.kill();
    assertThat(nodes("new")).as("the change was cut short").isLessThan(size);

    Waiting.eventually(() -> assertThat(nodes("new")).isEqualTo(size));
    assertThat(nodes("old")).isZero();
    int after = changes();
    List<String> sent =
        cluster.changesBy(Chart.USER).subList(before, after).stream()
            .map(TestCluster.Write::uri)
            .filter(uri -> uri.contains("/fleet-"))
            .toList();
    assertThat(Set.copyOf(sent)).hasSize(2 * size);
    assertThat(sent)
        .as("only a request that the kill cut off is sent again")
        .hasSizeLessThanOrEqualTo(2 * size + 32);
    assertThat(api.list(Type.MACHINE))
        .filteredOn(machine -> machine.at("/metadata/name").asText().startsWith("fleet-"))
        .as("each Machine's spec changed once")
        .allMatch(machine -> machine.at("/metadata/generation").asInt() == 2);
  }

  private static int nodes(String label) {
    return api.get("/api/v1/nodes?labelSelector=" + label).path("items").size();
  }

  @Test
  void consentedDisruptionGoesAFewNodesAtATime() {
    List<Item> nodes = IntStream.range(0, 7).mapToObj(index -> api.node("paced-" + index)).toList();
    api.policy(
        "paced",
        "spec: {match: {names: ['paced-*']}, labels: {harmless: 'yes'}}",
        taint("drain", "", "NoExecute"),
        CONSENT);

    ControllerProcess controller = start(Map.of("NAMEPLATE_DISRUPTION_PAUSE", "1h"));

    nodes.forEach(node -> node.awaitLabel("harmless", "yes"));
    Waiting.eventually(
        () -> assertThat(controller.metrics()).contains("nameplate_waiting_for_turn 4"));
    assertThat(nodes).filteredOn(node -> !node.taints().isEmpty()).hasSize(3);
    api.item(Type.POLICY, "paced").delete();
  }

  @Test
  void poolsThatStopBeingServedStillHoldARoleBackForAWhile() {
    MachineApis.install(cluster, MachineApis.MACHINE_CONFIG);
    ControllerProcess controller = start(Map.of());
    Item node = api.node("unpooled");

    MachineApis.remove(cluster, MachineApis.MACHINE_CONFIG);
    Waiting.eventually(
        () ->
            assertThat(controller.metrics())
                .containsPattern("nameplate_not_checked\\{resource=\"machineconfigpools.*} 1"));
    Item policy =
        api.policy(
            "unpooled",
            "spec: {match: {names: [unpooled]}, labels: {plain: 'yes', " + INFRA + ": ''}}");

    assertThat(node.awaitLabel("plain", "yes").labels()).doesNotContainKey(INFRA);
    policy.delete();
  }

  @Test
  void observingWritesOnlyEvents() {
    api.machine("watched", onOpenStack("watched"), declares(INFRA, ""));
    Item node = api.node("watched", onOpenStack("watched"));
    int before = cluster.writesBy(Chart.USER).size();

    start(Map.of("NAMEPLATE_MODE", "observe"));

    assertThat(node.finding("label-not-applied")).contains(INFRA);
    List<TestCluster.Write> writes = cluster.writesBy(Chart.USER);
    assertThat(writes.subList(before, writes.size()))
        .extracting(TestCluster.Write::resource)
        .containsOnly("events");
    start(Map.of("NAMEPLATE_MODE", "observe"));
    Waiting.steady(Duration.ofSeconds(2), () -> cluster.writesBy(Chart.USER).size());
    assertThat(node.events()).doesNotHaveDuplicates();
  }

  @Test
  void aForbiddenApiIsNotCheckedAndTheRestWorks() {
    api.machine("hidden", onOpenStack("hidden"), declares("from", "machine"));
    Item node = api.node("hidden", onOpenStack("hidden"));
    ControllerProcess first = start(Map.of());
    node.awaitLabel("from", "machine");
    changes();
    first.terminate();
    cluster
        .kubectl(
            "patch",
            "clusterrole",
            Chart.RELEASE,
            "--type=json",
            "-p",
            "[{\"op\":\"replace\",\"path\":\"/rules\",\"value\":[{\"apiGroups\":[\"\",\"nameplate.dev\",\"apiextensions.k8s.io\"],\"resources\":[\"*\"],\"verbs\":[\"*\"]}]}]")
        .orThrow();
    try {
      api.policy("still", "spec: {match: {names: [hidden]}, labels: {still: works}}");
      ControllerProcess second = start(Map.of());

      assertThat(node.awaitLabel("still", "works").labels())
          .as("unknown is not absent")
          .containsEntry("from", "machine");
      assertThat(second.metrics())
          .containsPattern(
              "nameplate_not_checked\\{resource=\"machines.machine.openshift.io\",?} 1");
      assertThat(second.log()).containsOnlyOnce("not checked: machines.machine.openshift.io");
    } finally {
      Chart.serviceAccountKubeconfig(cluster);
    }
  }

  @Test
  void machinesAreFoundInAManagementClusterAlsoWhenItsApiComesLater() {
    TestCluster management = TestCluster.shared();
    Item node = api.node("managed", ip("192.0.2.80"));
    start(
        Map.of(
            "NAMEPLATE_MANAGEMENT_KUBECONFIG",
            management.kubeconfig().toString(),
            "NAMEPLATE_CLUSTER_NAME",
            "prod"));

    MachineApis.install(management, MachineApis.CLUSTER_API_V1BETA1);
    try {
      Api theirs = Api.of(management);
      theirs.create(
          Type.CAPI_MACHINE_V1BETA1,
          "managed.staging",
          label("cluster.x-k8s.io/cluster-name", "staging"),
          "spec: {clusterName: staging}",
          onOpenStack("staging"),
          ip("192.0.2.80"));
      theirs.create(
          Type.CAPI_MACHINE_V1BETA1,
          "managed",
          label("cluster.x-k8s.io/cluster-name", "prod"),
          onOpenStack("managed"),
          ip("192.0.2.80"));

      node.awaitValue("/spec/providerID", "openstack:///" + uuid("managed"));
    } finally {
      MachineApis.remove(management, MachineApis.CLUSTER_API_V1BETA1);
    }
  }

  @Test
  void anApiServerThatCannotBeReachedLeavesItAliveAndUnready(@TempDir Path folder) {
    Path nowhere =
        Scratch.write(
            folder.resolve("config"),
            Scratch.read(kubeconfig)
                .replace(cluster.server(), "https://127.0.0.1:" + Scratch.freePort()));
    ControllerProcess controller = Programs.controller(nowhere);
    started.add(controller);

    Waiting.eventually(
        () -> assertThat(controller.log()).contains("Connection refused", "check the API server"));
    io.restassured.RestAssured.get(controller.url("/q/health/ready")).then().statusCode(503);
    io.restassured.RestAssured.get(controller.url("/q/health/live")).then().statusCode(200);
    assertThat(controller.log()).doesNotContain("\tat ");
  }

  @ParameterizedTest
  @CsvSource({
    "NAMEPLATE_MODE,look,nameplate.mode",
    "KUBECONFIG,/no/such/file,no kubeconfig was found"
  })
  void aBadSettingIsOneLineAndStatusTwo(String variable, String value, String cause) {
    ControllerProcess controller = Programs.controller(kubeconfig, Map.of(variable, value));

    assertThat(controller.waitForExit(Duration.ofMinutes(2))).isEqualTo(2);
    assertThat(controller.log().lines()).singleElement().asString().contains(cause);
  }
}
