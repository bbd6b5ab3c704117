package dev.nameplate.e2e.controller;

import static dev.nameplate.e2e.controller.Stage.API;
import static dev.nameplate.e2e.objects.Parts.INFRA;
import static dev.nameplate.e2e.objects.Parts.annotation;
import static dev.nameplate.e2e.objects.Parts.consumedBy;
import static dev.nameplate.e2e.objects.Parts.declares;
import static dev.nameplate.e2e.objects.Parts.hostState;
import static dev.nameplate.e2e.objects.Parts.ip;
import static dev.nameplate.e2e.objects.Parts.label;
import static dev.nameplate.e2e.objects.Parts.onOpenStack;
import static dev.nameplate.e2e.objects.Parts.providerId;
import static dev.nameplate.e2e.objects.Parts.systemUuid;
import static dev.nameplate.e2e.objects.Parts.taint;
import static dev.nameplate.e2e.objects.Parts.uuid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nameplate.e2e.objects.Item;
import dev.nameplate.e2e.objects.Type;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.TestCluster;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinkingTest {
  @Test
  void anOVirtNodeGetsItsRoleAlthoughItsMachineHasNoAddresses() {
    String vm = uuid("infra-x1");
    Item machine =
        API.machine(
            "infra-x1",
            "spec: {providerSpec: {value: {kind: OvirtMachineProviderSpec}}}",
            "status: {providerStatus: {instanceId: " + vm + "}}",
            declares(INFRA, ""),
            "spec: {" + annotation("example.com/note", "two\"\n$(words)") + "}",
            taint("infra", "only", "NoSchedule"));
    Item node = API.node("infra-x1", systemUuid(vm.toUpperCase(Locale.ROOT)));

    machine.awaitNodeRef(node);
    assertThat(node.labels()).containsEntry(INFRA, "");
    assertThat(node.taints()).containsExactly("infra=only:NoSchedule");
    assertThat(node.annotations())
        .containsEntry("machine.openshift.io/machine", "openshift-machine-api/infra-x1")
        .containsEntry("example.com/note", "two\" $(words)");
    assertThat(node.providerId()).isEqualTo("ovirt://" + vm).isEqualTo(machine.providerId());
    assertThat(machine.at("/status/nodeRef/kind")).isEqualTo("Node");
    assertThat(Stage.writesTo(node)).isOne();
  }

  @Test
  void anOVirtNodeThatIsNotNamedLikeItsVmGetsNoIdThatWouldHaveItDeleted() {
    API.machine(
        "vm-7",
        providerId("ovirt://" + uuid("vm-7")),
        declares("tier", "gold"),
        declares(INFRA, ""));
    Item node = API.node("other-name", systemUuid(uuid("vm-7"))).awaitLabel("tier", "gold");

    assertThat(node.finding("provider-id-missing")).contains("not named like its VM");
    assertThat(node.providerId()).isEmpty();
    assertThat(node.labels()).doesNotContainKey(INFRA);
  }

  @Test
  void bareMetalGetsOneIdOnBothSidesOnceTheHostIsProvisioned() {
    Item host =
        API.create(
            Type.HOST, "rack1-u4", consumedBy("Machine", "metal-a"), hostState("provisioning"));
    API.create(
        Type.HARDWARE_DATA,
        "rack1-u4",
        "spec: {hardware: {hostname: u4.example.com, nics: [{ip: 192.0.2.44}]}}");
    Item machine = API.machine("metal-a");
    Item node = API.node("u4", ip("192.0.2.44"));

    assertThat(node.finding("provider-id-missing")).contains("not provisioned");
    assertThat(List.of(node.providerId(), machine.providerId())).containsOnly("");

    host.patchStatus(hostState("provisioned"));
    String id = "baremetalhost:///openshift-machine-api/rack1-u4/" + host.uid();
    node.awaitValue("/spec/providerID", id);
    assertThat(machine.providerId()).isEqualTo(id);
  }

  @Test
  void aHostThatWasRestoredUnderANewUidIsReportedAndNotRepaired() {
    String old = "baremetalhost:///openshift-machine-api/restored/" + uuid("before the restore");
    API.create(Type.HOST, "restored", consumedBy("Machine", "restored"), hostState("provisioned"));
    Item machine = API.machine("restored", ip("192.0.2.45"));
    Item node = API.node("restored", ip("192.0.2.45"), providerId(old));

    node.finding("link-conflict");
    assertThat(node.providerId()).isEqualTo(old);
    assertThat(machine.providerId()).isEmpty();
  }

  @Test
  void aRunningNodeWithoutAnIdGetsItsMachines() {
    API.machine("app-1", providerId("aws:///eu-west-1a/i-0aaa1111bbbb2222c"), ip("192.0.2.46"));

    API.node("app-1", ip("192.0.2.46"))
        .awaitValue("/spec/providerID", "aws:///eu-west-1a/i-0aaa1111bbbb2222c");
  }

  @Test
  void twoSchemesAreReportedAndWeDoNotBecomeAThirdWriter() {
    Item machine =
        API.machine(
            "talos-1", providerId("hcloud://4711"), ip("192.0.2.8"), declares("tier", "gold"));
    Item node = API.node("talos-1", providerId("talos://hcloud/192.0.2.8"), ip("192.0.2.8"));

    assertThat(node.finding("provider-id-mismatch"))
        .contains("hcloud://4711", "talos://hcloud/192.0.2.8");
    assertThat(Stage.writesTo(node) + Stage.writesTo(machine)).isZero();
  }

  @Test
  void aNodeOfAnotherStackWithTheSameNameAndAddressGetsNothing() {
    Item machine =
        API.machine("twin", onOpenStack("twin"), ip("192.0.2.47"), declares("tier", "gold"));
    Item node = API.node("twin", ip("192.0.2.47"), systemUuid(uuid("another stack")));

    assertThat(node.finding("link-conflict")).contains("other hardware");
    assertThat(Stage.writesTo(node) + Stage.writesTo(machine)).isZero();
  }

  @Test
  void anAddressAloneProvesNothingUntilAnAdministratorNamesTheNode() {
    Item machine =
        API.machine("lonely-m", onOpenStack("lonely"), ip("192.0.2.48"), declares(INFRA, ""));
    Item node = API.node("lonely-n", ip("192.0.2.48"));

    node.finding("link-unproven");
    assertThat(Stage.writesTo(node)).isZero();

    machine.patch(annotation("nameplate.dev/node-name", "lonely-n"));
    node.awaitLabel(INFRA, "");
  }

  @Test
  void boardsThatShareAUuidNeverGetOneId() {
    Item first = API.node("edge-1", systemUuid(uuid("firmware constant")));
    Item second = API.node("edge-2", systemUuid(uuid("firmware constant")));
    Stage.settle();
    API.machine("edge-m", onOpenStack("firmware constant"));

    second.finding("hardware-id-duplicate");
    Stage.settle();
    assertThat(List.of(first.providerId(), second.providerId())).containsOnly("");
  }

  @Test
  void aCloneThatReportsUnderANodesNameIsShownAndChangesNothing() {
    Item machine = API.machine("w-3", onOpenStack("w-3"), declares("tier", "gold"));
    Item node = API.node("w-3", systemUuid(uuid("w-3")));
    machine.awaitNodeRef(node);

    node.patchStatus(systemUuid(uuid("clone of w-3")));

    assertThat(node.finding("link-conflict")).contains(uuid("clone of w-3"));
    assertThat(node.labels()).containsEntry("tier", "gold");
    assertThat(Stage.writesTo(node)).isOne();
  }

  @Test
  void theFirstClaimantKeepsTheMachineUntilItIsGone() {
    Item machine = API.machine("kept", onOpenStack("kept"), declares("tier", "gold"));
    Item first = API.node("kept", onOpenStack("kept"));
    machine.awaitNodeRef(first);
    Item second = API.node("kept.example.com", onOpenStack("kept"));

    second.finding("link-conflict");
    assertThat(second.labels()).doesNotContainKey("tier");
    assertThat(machine.nodeRef()).isEqualTo("kept");

    first.delete();
    machine.awaitNodeRef(second);
  }

  @Test
  void aNodeThatComesBackUnderItsNameIsLinkedAfreshWithItsLabels() {
    Item machine = API.machine("shop-7", onOpenStack("shop-7"), declares(INFRA, ""));
    API.policy("shops", "spec: {match: {names: ['shop-*']}, labels: {site: shop}}");
    API.node("shop-7", onOpenStack("shop-7")).awaitLabel("site", "shop").delete();

    Item again = API.node("shop-7", onOpenStack("shop-7"));

    machine.awaitNodeRef(again);
    assertThat(again.labels()).containsEntry(INFRA, "").containsEntry("site", "shop");
  }

  @Test
  void nothingIsDeletedOrCreatedWhenOneSideOfALinkGoes() {
    Item widow = API.node("widow", onOpenStack("widow"));
    API.machine("widow", onOpenStack("widow"), declares("tier", "gold"))
        .awaitNodeRef(widow)
        .delete();
    Item machine = API.machine("widower", onOpenStack("widower"), declares("tier", "gold"));
    Item gone = API.node("widower", onOpenStack("widower"));
    machine.awaitNodeRef(gone);
    gone.delete();

    widow.finding("link-missing");
    machine.finding("link-missing");
    assertThat(widow.labels()).containsEntry("tier", "gold");
    assertThatThrownBy(gone::get).hasMessageStartingWith("404");
    assertThat(Stage.CLUSTER.changesBy(Chart.USER))
        .filteredOn(write -> !write.resource().equals("configmaps"))
        .extracting(TestCluster.Write::verb)
        .containsOnly("patch");
  }

  @Test
  void machinesThatArePausedOrBeingDeletedAreLeftAlone() {
    Item paused =
        API.machine(
            "paused",
            onOpenStack("paused"),
            declares("tier", "gold"),
            annotation("cluster.x-k8s.io/paused", ""));
    Item leaving =
        API.machine(
            "leaving",
            onOpenStack("leaving"),
            declares("tier", "gold"),
            "metadata: {finalizers: [example.com/drain]}");
    leaving.delete();
    Stage.settle();
    List<Item> nodes =
        List.of(
            API.node("paused", onOpenStack("paused")), API.node("leaving", onOpenStack("leaving")));

    Stage.settle();
    assertThat(Stream.concat(nodes.stream(), Stream.of(paused, leaving)).map(Stage::writesTo))
        .containsOnly(0L);
  }

  @Test
  void clusterApiObjectsAreReadAndNeverWritten() {
    Item host =
        API.create(
            Type.HOST,
            "m3-host",
            consumedBy("Metal3Machine", "m3-infra"),
            hostState("provisioned"));
    API.create(
        Type.METAL3_MACHINE,
        "m3-infra",
        annotation("metal3.io/BareMetalHost", "openshift-machine-api/m3-host"));
    Item machine =
        API.create(
            Type.CAPI_MACHINE,
            "m3-node",
            "spec: {infrastructureRef: {kind: Metal3Machine, name: m3-infra}}",
            label("example.com/team", "red"),
            label("node-role.kubernetes.io/worker", ""));
    Item policy =
        API.policy(
            "red-team",
            "spec: {match: {machineSelector: {matchLabels: {example.com/team: red}}}}",
            "spec: {labels: {example.com/team: red, node-role.kubernetes.io/worker: ours}}",
            taint("team", "red", "NoSchedule"));
    Item node =
        API.node("m3-node", label("metal3.io/uuid", host.uid()))
            .awaitLabel("example.com/team", "red");

    assertThat(node.providerId()).isEqualTo("metal3://openshift-machine-api/m3-host/m3-infra");
    assertThat(node.taints()).containsExactly("team=red:NoSchedule");
    assertThat(node.labels()).doesNotContainKey("node-role.kubernetes.io/worker");
    policy.awaitValue(
        "/status/conflicts/0", "label node-role.kubernetes.io/worker is written by Cluster API");
    assertThat(Stage.writesTo(machine)).isZero();
  }
}
