package dev.nameplate.e2e.controller;

import static dev.nameplate.e2e.controller.Stage.API;
import static dev.nameplate.e2e.objects.Parts.ip;
import static dev.nameplate.e2e.objects.Parts.label;
import static dev.nameplate.e2e.objects.Parts.taint;
import static io.restassured.RestAssured.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nameplate.e2e.objects.Item;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTest {
  @Test
  void aPolicyGivesARoleThatKubeletCannotAndTakesOnlyItsOwnKeysWhenItGoes() {
    Item node = API.node("build-1", label("example.com/rack", "r2"), label("shared", "yes"));
    Item policy =
        API.policy(
            "build",
            "spec: {match: {names: ['build-*']}, labels: {node-role.kubernetes.io/build: 'true',"
                + " shared: 'yes'}, annotations: {note: hello}}",
            taint("build", "", "NoSchedule"));

    node.awaitLabel("node-role.kubernetes.io/build", "true");
    assertThat(node.taints()).containsExactly("build:NoSchedule");
    policy.awaitValue("/status/matched", "1");
    assertThat(Stage.CLUSTER.kubectl("get", "nodepolicy", "build").stdout()).contains("MATCHED");

    policy.delete();
    node.awaitNoLabel("node-role.kubernetes.io/build");
    assertThat(node.labels()).isEqualTo(Map.of("example.com/rack", "r2", "shared", "yes"));
    assertThat(node.annotations()).isEmpty();
    assertThat(node.taints()).isEmpty();
  }

  @Test
  void anEditConvergesAndASecondPassWritesNothing() {
    Item policy =
        API.policy("pools", "spec: {match: {names: [pooled]}, labels: {pool: a, old: '1'}}");
    Item node = API.node("pooled").awaitLabel("pool", "a");

    policy.patch("spec: {labels: {pool: b, old: null}}");
    node.awaitLabel("pool", "b");
    node.patchStatus(ip("192.0.2.60"));

    Stage.settle();
    assertThat(node.labels()).isEqualTo(Map.of("pool", "b"));
    assertThat(Stage.writesTo(node)).isEqualTo(2);
  }

  @Test
  void twoPoliciesThatDisagreeChangeNothingAndSaySo() {
    Item first = API.policy("east", "spec: {match: {names: [torn]}, labels: {side: east}}");
    Item node = API.node("torn").awaitLabel("side", "east");

    Item second =
        API.policy("west", "spec: {match: {names: [torn]}, labels: {side: west, agreed: 'yes'}}");

    node.awaitLabel("agreed", "yes").finding("policy-conflict");
    first.awaitValue("/status/conflicts/0", "policies east and west disagree on label side");
    second.awaitValue("/status/conflicts/0", "policies east and west disagree on label side");
    assertThat(node.labels()).containsEntry("side", "east");
    assertThat(get(Stage.CONTROLLER.url("/q/metrics")).asString())
        .containsPattern(
            "nameplate_findings\\{code=\"policy-conflict\",severity=\"warning\",?} [1-9]")
        .contains(
            "nameplate_queue_depth",
            "nameplate_reconcile_seconds_count",
            "nameplate_api_errors_total",
            "nameplate_leader 1");

    first.delete();
    node.awaitLabel("side", "west");
    second.awaitValue("/status/conflicts/0", "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spec: {match: {}, labels: {a: b}}",
        "spec: {labels: {a: b}}",
        "spec: {match: {names: [x]}, labels: {'not a key': b}}",
        "spec: {match: {names: [x]}, taints: [{key: a, effect: Never}]}",
        "spec: {match: {nodeSelector: {matchExpressions: [{key: a, operator: Like}]}}}"
      })
  void theApiServerRefusesABadPolicy(String spec) {
    assertThatThrownBy(() -> API.policy("bad", spec)).hasMessageStartingWith("422");
  }

  @Test
  void oneMalformedObjectIsAFindingAndStopsNothing() {
    Item policy = API.policy("spoilt", "spec: {match: {names: [unspoilt]}, labels: {kept: 'yes'}}");
    Item node = API.node("unspoilt").awaitLabel("kept", "yes");

    policy.patch("spec: {labels: {kept: null, other: 'not a value'}}");

    assertThat(policy.finding("object-malformed")).contains("not a value");
    API.policy("sound", "spec: {match: {names: [unspoilt]}, labels: {sound: 'yes'}}");
    assertThat(node.awaitLabel("sound", "yes").labels()).containsEntry("kept", "yes");
  }
}
