package dev.nameplate.e2e.controller;

import static dev.nameplate.e2e.controller.Stage.API;
import static dev.nameplate.e2e.objects.Parts.INFRA;
import static dev.nameplate.e2e.objects.Parts.address;
import static dev.nameplate.e2e.objects.Parts.annotation;
import static dev.nameplate.e2e.objects.Parts.declares;
import static dev.nameplate.e2e.objects.Parts.ip;
import static dev.nameplate.e2e.objects.Parts.label;
import static dev.nameplate.e2e.objects.Parts.onOpenStack;
import static dev.nameplate.e2e.objects.Parts.systemUuid;
import static dev.nameplate.e2e.objects.Parts.taint;
import static dev.nameplate.e2e.objects.Parts.uuid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nameplate.e2e.objects.Api;
import dev.nameplate.e2e.objects.Item;
import dev.nameplate.e2e.objects.Type;
import org.junit.jupiter.api.Test;

/** What a taken-over kubelet can get, with its own credentials and under NodeRestriction. */
class ClaimsTest {
  private static Api kubelet(String node) {
    return new Api(Stage.CLUSTER.clientFor("system:node:" + node, "system:nodes"));
  }

  @Test
  void aClaimWinsNoRoleFromAFreeMachine() {
    Item machine =
        API.machine(
            "prize",
            onOpenStack("prize"),
            ip("192.0.2.70"),
            declares(INFRA, ""),
            declares("tier", "gold"));

    kubelet("thief")
        .node(
            "thief",
            onOpenStack("prize"),
            systemUuid(uuid("prize")),
            ip("192.0.2.70"),
            address("Hostname", "prize"),
            annotation("machine.openshift.io/machine", "openshift-machine-api/prize"));

    Item thief = API.item(Type.NODE, "thief").awaitLabel("tier", "gold");
    thief.finding("label-not-applied");
    assertThat(thief.labels()).doesNotContainKey(INFRA);
    assertThat(Stage.writesTo(machine)).isZero();

    Item genuine = API.node("prize", onOpenStack("prize"));
    assertThat(genuine.finding("link-conflict")).contains("thief");
    thief.delete();
    machine.awaitNodeRef(genuine);
  }

  @Test
  void aClaimTakesOverNoMachineThatANodeHolds() {
    Item machine =
        API.machine("held", onOpenStack("held"), declares(INFRA, ""), declares("tier", "gold"));
    Item holder = API.node("held", onOpenStack("held"));
    machine.awaitNodeRef(holder);

    kubelet("usurper").node("usurper", onOpenStack("held"), systemUuid(uuid("held")));

    Item usurper = API.item(Type.NODE, "usurper");
    usurper.finding("link-conflict");
    assertThat(usurper.labels()).isEmpty();
    assertThat(machine.nodeRef()).isEqualTo("held");
    assertThat(holder.labels()).containsKeys(INFRA, "tier");
  }

  @Test
  void aLabelThatKubeletWroteWinsARoleOnlyWhereThePolicyTrustsIt() {
    Item policy =
        API.policy(
            "gpus",
            "spec: {match: {nodeSelector: {matchLabels: {example.com/gpu: 'true'}}}, labels:"
                + " {node-role.kubernetes.io/gpu: '', seen: 'yes'}}");

    kubelet("boaster").node("boaster", label("example.com/gpu", "true"));

    Item node = API.item(Type.NODE, "boaster").awaitLabel("seen", "yes");
    assertThat(node.labels()).doesNotContainKey("node-role.kubernetes.io/gpu");
    policy.patch("spec: {trustNodeLabels: true}");
    node.awaitLabel("node-role.kubernetes.io/gpu", "");
  }

  @Test
  void aClaimRemovesNoTaint() {
    API.policy(
        "quarantine",
        "spec: {match: {nodeSelector: {matchLabels: {suspect: 'true'}}}, labels: {noted: 'yes'}}",
        taint("quarantine", "", "NoSchedule"));
    Item machine = API.machine("sly", onOpenStack("sly"), taint("dedicated", "", "NoSchedule"));
    Item own = kubelet("sly").node("sly", onOpenStack("sly"), label("suspect", "true"));
    Item node = API.item(Type.NODE, "sly").awaitLabel("noted", "yes");
    machine.awaitNodeRef(node);
    assertThatThrownBy(() -> own.patch("spec: {taints: null}")).hasMessageStartingWith("403");

    own.patch(label("suspect", null), "metadata: {annotations: null}");
    own.patchStatus(systemUuid(uuid("someone else")));

    node.awaitNoLabel("noted").finding("key-stale");
    assertThat(node.taints())
        .containsExactlyInAnyOrder("quarantine:NoSchedule", "dedicated:NoSchedule");
  }
}
