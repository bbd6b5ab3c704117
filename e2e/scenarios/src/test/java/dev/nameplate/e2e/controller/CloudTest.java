package dev.nameplate.e2e.controller;

import static dev.nameplate.e2e.objects.Parts.address;
import static dev.nameplate.e2e.objects.Parts.annotation;
import static dev.nameplate.e2e.objects.Parts.ip;
import static dev.nameplate.e2e.objects.Parts.onOpenStack;
import static dev.nameplate.e2e.objects.Parts.providerId;
import static dev.nameplate.e2e.objects.Parts.systemUuid;
import static dev.nameplate.e2e.objects.Parts.taint;
import static dev.nameplate.e2e.objects.Parts.uuid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.e2e.objects.Api;
import dev.nameplate.e2e.objects.Item;
import dev.nameplate.e2e.objects.Type;
import dev.nameplate.e2e.objects.Waiting;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.ControllerProcess;
import dev.nameplate.testbed.MachineApis;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Requests;
import dev.nameplate.testbed.TestCluster;
import dev.nameplate.testbed.cloud.FakeCloud;
import dev.nameplate.testbed.cloud.Fault;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The inventory, node initialisation and certificates, on a real API server beside a fake Nova. */
class CloudTest {
  private static final String UNINITIALIZED = "node.cloudprovider.kubernetes.io/uninitialized";
  private static TestCluster cluster;
  private static Api api;
  private static Api bootstrapper;
  private static FakeOpenStack nova;
  private static ControllerProcess controller;

  @BeforeAll
  static void start() {
    cluster = TestCluster.start();
    api = Api.of(cluster);
    MachineApis.install(cluster, MachineApis.OPENSHIFT);
    Chart.installCrds(cluster);
    cluster.bootstrapKubeconfig();
    bootstrapper = new Api(cluster.clientFor("system:bootstrap:abcdef", "system:bootstrappers"));
    nova = new FakeOpenStack();
    nova.add(uuid("renamed"), "tf-pool-a-0", "192.0.2.1")
        .withObject("/metadata")
        .put("role", "gpu");
    nova.add(uuid("twin 1"), "cp-1", "192.0.2.2");
    nova.add(uuid("twin 2"), "cp-1", "192.0.2.3");
    nova.add(uuid("fresh"), "fresh", "192.0.2.4")
        .put("OS-EXT-AZ:availability_zone", "Hall B")
        .withObject("/metadata")
        .put("role", "gpu");
    nova.add(uuid("vip"), "vip", "192.0.2.21");
    nova.add(uuid("theirs"), "theirs", "192.0.2.5");
    nova.add(uuid("ours"), "ours", "192.0.2.6").withObject("/metadata").put("cluster", "prod");
    nova.add(uuid("staging"), "staging", "192.0.2.7")
        .withObject("/metadata")
        .put("cluster", "staging");
    nova.add(uuid("resident"), "resident", "192.0.2.8");
    api.node("resident", onOpenStack("resident"));
    controller = Programs.admittingController(cluster, nova).waitReady();
  }

  /**
   * Approves and initialises the servers marked {@code cluster=prod}, with the rights that the
   * chart gives for it.
   */
  @AfterAll
  static void stop() {
    String shown = controller.log() + controller.metrics() + api.get("/api/v1/events");
    controller.close();
    nova.close();
    cluster.close();
    assertThat(shown).doesNotContain("planted-secret");
  }

  private static Item request(Api requester, String name, String spec) {
    requester.create(Type.REQUEST, name, spec);
    return api.item(Type.REQUEST, name);
  }

  private static void awaitApproval(Item request) {
    request.awaitValue("/status/conditions/0/type", "Approved");
  }

  private static void assertPending(Item request, String cause) {
    Waiting.eventually(() -> assertThat(request.finding("csr-pending")).contains(cause));
    assertThat(request.get().at("/status/conditions")).isEmpty();
  }

  @Test
  void aRunningNodeGetsTheIdOfItsRenamedServerButNoRoleOnItsOwnWord() {
    api.policy(
        "gpu",
        "spec: {match: {instanceMetadata: {role: gpu}}, labels: {node-role.kubernetes.io/gpu: '',"
            + " gpu: 'yes'}}");

    Item node = api.node("worker-1", systemUuid(uuid("renamed"))).awaitLabel("gpu", "yes");

    assertThat(node.providerId()).isEqualTo("openstack:///" + uuid("renamed"));
    assertThat(node.labels()).doesNotContainKey("node-role.kubernetes.io/gpu");
  }

  @Test
  void aNameThatTwoServersShareGivesCandidatesAndNoWrite() {
    Item node = api.node("cp-1");

    assertThat(node.finding("instance-name-ambiguous")).contains(uuid("twin 1"), uuid("twin 2"));
    assertThat(node.providerId()).isEmpty();

    node.patchStatus(systemUuid(uuid("twin 2")))
        .awaitValue("/spec/providerID", "openstack:///" + uuid("twin 2"));
  }

  @Test
  void aNodeIsInitialisedAsTheStockControllerWould() {
    Item node =
        api.node(
            "fresh",
            systemUuid(uuid("fresh")),
            address("Hostname", "fresh"),
            taint(UNINITIALIZED, "true", "NoSchedule"));

    node.awaitLabel("topology.kubernetes.io/zone", "Hall-B");
    assertThat(node.labels())
        .containsEntry("topology.kubernetes.io/region", "north")
        .containsEntry("node.kubernetes.io/instance-type", "m1.small");
    assertThat(node.providerId()).isEqualTo("openstack:///" + uuid("fresh"));
    assertThat(node.get().at("/status/addresses").findValuesAsText("address"))
        .containsExactly("192.0.2.4", "fresh");
    assertThat(node.taints()).isEmpty();
  }

  @Test
  void theTaintStaysOnANodeThatTheCloudDoesNotBearOut() {
    Item stranger = api.node("stranger", taint(UNINITIALIZED, "true", "NoSchedule"));
    Item floating =
        api.node(
            "vip",
            onOpenStack("vip"),
            annotation("alpha.kubernetes.io/provided-node-ip", "192.0.2.10"),
            taint(UNINITIALIZED, "true", "NoSchedule"));

    Waiting.eventually(
        () -> assertThat(stranger.finding("node-uninitialized")).contains("no instance is proven"));
    Waiting.eventually(
        () -> assertThat(floating.finding("node-uninitialized")).contains("--node-ip"));
    assertThat(List.of(stranger.taints(), floating.taints()))
        .allMatch(taints -> taints.size() == 1);
  }

  @Test
  void aRealCloudControllerIsLeftToItsWorkUntilItsLeaseGoes() {
    Item lease =
        api.create(
            Type.LEASE,
            "cloud-controller-manager",
            "spec: {holderIdentity: other, leaseDurationSeconds: 3600, renewTime: '"
                + Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace("Z", ".000000Z")
                + "'}");
    awaitApprovalOfNewMachine("after-the-lease");
    Item node =
        api.node("theirs", onOpenStack("theirs"), taint(UNINITIALIZED, "true", "NoSchedule"));

    assertThat(node.finding("node-uninitialized")).contains("a cloud controller runs");
    assertThat(node.taints()).hasSize(1);

    lease.delete();
    Waiting.eventually(() -> assertThat(node.taints()).isEmpty());
  }

  private static void awaitApprovalOfNewMachine(String name) {
    api.machine(name);
    awaitApproval(request(bootstrapper, name, Requests.client(name)));
  }

  @Test
  void aRequestIsLookedAtAgainWhenItsMachineComesAndOnlyOneKeyGetsIn() {
    List<Item> rivals =
        IntStream.range(0, 4)
            .mapToObj(index -> request(bootstrapper, "late-" + index, Requests.client("late")))
            .toList();
    rivals.forEach(rival -> assertPending(rival, "no Machine"));

    api.machine("late");

    Waiting.eventually(
        () ->
            assertThat(rivals)
                .filteredOn(rival -> rival.events().toString().contains("another key"))
                .hasSize(3));
    assertThat(rivals)
        .filteredOn(rival -> rival.at("/status/conditions/0/type").equals("Approved"))
        .hasSize(1);
    assertThat(controller.metrics())
        .containsPattern("nameplate_findings\\{code=\"csr-pending\".* [1-9]");
  }

  @Test
  void onlyThisClustersInstancesAdmitANode() {
    awaitApproval(request(bootstrapper, "ours", Requests.client("ours")));
    assertPending(
        request(bootstrapper, "staging", Requests.client("staging")),
        "no Machine or instance of this cluster");
  }

  @Test
  void aServingRequestGetsOnlyItsOwnAddresses() {
    Item machine = api.machine("w-1", providerId("ovirt://" + uuid("w-1")), ip("192.0.2.11"));
    machine.awaitNodeRef(
        api.node("w-1", systemUuid(uuid("w-1")), ip("192.0.2.11"), ip("192.0.2.12")));
    Api kubelet = new Api(cluster.clientFor("system:node:w-1", "system:nodes"));

    assertPending(
        request(kubelet, "greedy", Requests.serving("w-1", "w-1", "192.0.2.11", "192.0.2.12")),
        "192.0.2.12");
    awaitApproval(request(kubelet, "modest", Requests.serving("w-1", "w-1", "192.0.2.11")));
  }

  @Test
  void aNodeWhoseServerIsGoneIsReportedAndStays() {

    Item node = api.node("replaced", onOpenStack("destroyed"));

    node.finding("instance-missing");
    assertThat(node.providerId()).isEqualTo("openstack:///" + uuid("destroyed"));
  }

  @Test
  void aCloudThatHangsHoldsUpNothingAndMakesNothingMissing() {
    try (FakeOpenStack silent = new FakeOpenStack()) {
      silent.fail(FakeCloud.Call.LIST, new Fault.Hang());
      Item node = api.node("unverified", onOpenStack("unverified"));
      Item machine = api.machine("unverified", onOpenStack("unverified"));
      machine.awaitNodeRef(node);
      try (ControllerProcess observer =
          Programs.controller(
                  cluster.kubeconfig(),
                  Map.of(
                      "NAMEPLATE_MODE",
                      "observe",
                      "NAMEPLATE_CLOUD_CONFIG",
                      silent.cloudConf().toString()))
              .waitReady()) {
        api.node("beside-it", providerId("aws:///nonsense"));

        Waiting.eventually(
            () -> assertThat(observer.metrics()).contains("code=\"provider-id-malformed\""));
        assertThat(observer.metrics())
            .containsPattern("nameplate_not_checked\\{resource=\"instances\",?} 1")
            .doesNotContain("instance-missing");
      }
    }
  }
}
