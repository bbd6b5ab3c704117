package dev.nameplate.e2e.controller;

import static dev.nameplate.e2e.controller.Stage.API;
import static dev.nameplate.e2e.objects.Parts.CONSENT;
import static dev.nameplate.e2e.objects.Parts.INFRA;
import static dev.nameplate.e2e.objects.Parts.NOT_READY;
import static dev.nameplate.e2e.objects.Parts.STARTUP_TAINT;
import static dev.nameplate.e2e.objects.Parts.annotation;
import static dev.nameplate.e2e.objects.Parts.declares;
import static dev.nameplate.e2e.objects.Parts.label;
import static dev.nameplate.e2e.objects.Parts.onOpenStack;
import static dev.nameplate.e2e.objects.Parts.ownedBy;
import static dev.nameplate.e2e.objects.Parts.taint;
import static dev.nameplate.e2e.objects.Parts.template;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.e2e.objects.Item;
import dev.nameplate.e2e.objects.Parts;
import dev.nameplate.e2e.objects.Type;
import dev.nameplate.e2e.objects.Waiting;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MachineSetTest {
  private record Member(Item machine, Item node) {}

  private static Item set(String name, String... machineParts) {
    Item set =
        API.create(
            Type.MACHINE_SET,
            name,
            Stream.of(machineParts).map(Parts::template).toArray(String[]::new));
    Waiting.eventually(
        () -> assertThat(set.annotations()).containsKey("nameplate.dev/carried-template"));
    return set;
  }

  private static Member member(Item set, String name, String... machineParts) {
    Item machine =
        API.machine(
            name,
            Stream.concat(Stream.of(ownedBy(set), onOpenStack(name)), Stream.of(machineParts))
                .toArray(String[]::new));
    Item node = API.node(name, onOpenStack(name));
    machine.awaitNodeRef(node);
    return new Member(machine, node);
  }

  @Test
  void anEditReachesLiveNodesAndLeavesOthersKeys() {
    String[] declared = {
      declares("pool", "a"), declares("old", "1"), taint("old", "1", "NoSchedule")
    };
    Item set = set("edited", declared);
    List<Member> members =
        List.of(member(set, "edited-1", declared), member(set, "edited-2", declared));
    Item touched = members.get(0).node();
    touched.patch(
        label("owner", "ops"), taint("old", "1", "NoSchedule"), taint("theirs", "1", "NoSchedule"));

    set.patch(
        template(declares("pool", "b")),
        template(declares("old", null)),
        template(declares("tier", "gold")),
        template("spec: {taints: null}"));

    for (Member member : members) {
      member.node().awaitLabel("tier", "gold");
      assertThat(member.node().labels()).containsEntry("pool", "b").doesNotContainKey("old");
      assertThat(Item.map(member.machine().get().at("/spec/metadata/labels")))
          .isEqualTo(Map.of("pool", "b", "tier", "gold"));
    }
    assertThat(touched.labels()).containsEntry("owner", "ops");
    assertThat(touched.taints()).containsExactly("theirs=1:NoSchedule");
    List<String> order =
        Stage.CLUSTER.changesBy(Chart.USER).stream()
            .filter(write -> write.uri().contains("/edited-2?"))
            .map(TestCluster.Write::resource)
            .toList();
    assertThat(order)
        .as("the Machine goes first, or nodelink would put the old keys back")
        .endsWith("machines", "nodes");
  }

  @Test
  void anEditByReplacementIsCarriedThoughItDropsOurAnnotation() {
    Item set = set("replaced", declares("pool", "a"));
    Member member = member(set, "replaced-1", declares("pool", "a"));

    set.patch("metadata: {annotations: null}", template(declares("pool", "b")));

    member.node().awaitLabel("pool", "b");
  }

  @Test
  void driftFromBeforeTheBaselineIsReportedAndNotCarried() {
    Member member = member(set("drifted", declares("tier", "gold")), "drifted-1");

    assertThat(member.node().finding("label-not-applied")).contains("nameplate fix");
    assertThat(member.node().labels()).doesNotContainKey("tier");
  }

  @Test
  void aLabelInTheFieldThatStopsAtTheMachineIsReportedAndNotCopied() {
    Item set = set("misplaced", label(INFRA, ""));
    Member member = member(set, "misplaced-1", label(INFRA, ""));

    assertThat(set.finding("label-misplaced")).contains("spec.template.spec.metadata.labels");
    assertThat(member.node().labels()).doesNotContainKey(INFRA);
  }

  @Test
  void aNodeThatTheVendorsOperatorSyncsIsLeftToIt() {
    Item set = set("vendor", declares("pool", "a"));
    Member theirs = member(set, "vendor-1", declares("pool", "a"));
    theirs.node().patch(annotation("managed.openshift.com/customlabels", "pool"));
    Member ours = member(set, "vendor-2", declares("pool", "a"));

    set.patch(template(declares("pool", "b")));

    ours.node().awaitLabel("pool", "b");
    Stage.settle();
    assertThat(theirs.node().labels()).containsEntry("pool", "a");
  }

  @Test
  void disruptionWaitsForConsentWhileTheRestOfTheEditGoes() {
    API.create(
        Type.POOL,
        "batch",
        "spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/batch: ''}}}");
    Item set = set("braked", declares("pool", "a"));
    List<Member> members =
        IntStream.range(0, 5)
            .mapToObj(index -> member(set, "braked-" + index, declares("pool", "a")))
            .toList();

    set.patch(
        template(declares("pool", "b")),
        template(declares("node-role.kubernetes.io/batch", "")),
        template(taint("drain", "now", "NoExecute")));

    for (Member member : members) {
      member.node().awaitLabel("pool", "b").finding("change-held");
      assertThat(member.node().labels()).doesNotContainKey("node-role.kubernetes.io/batch");
      assertThat(member.node().taints()).isEmpty();
      assertThat(member.machine().taints()).as("nodelink would copy it").isEmpty();
    }

    set.patch(CONSENT);
    for (Member member : members) {
      assertThat(member.node().awaitLabel("node-role.kubernetes.io/batch", "").taints())
          .containsExactly("drain=now:NoExecute");
    }
  }

  @Test
  void aJoiningNodeGetsEverythingAtOnceAndLosesItsStartupTaintInThatPatch() {
    Item machine =
        API.machine(
            "joiner",
            onOpenStack("joiner"),
            declares(INFRA, ""),
            taint("infra", "only", "NoExecute"));
    Stage.settle();
    Item node =
        API.node(
            "joiner", onOpenStack("joiner"), NOT_READY, taint(STARTUP_TAINT, "", "NoSchedule"));

    machine.awaitNodeRef(node);
    assertThat(node.labels()).containsKey(INFRA);
    assertThat(node.taints()).containsExactly("infra=only:NoExecute");
    assertThat(Stage.writesTo(node)).isOne();
  }

  @Test
  void aRivalsTaintsSurviveARace() {
    Item set = set("raced", declares("round", "0"));
    Member member = member(set, "raced-1", declares("round", "0"));

    for (int round = 1; round <= 15; round++) {
      set.patch(
          template(declares("round", "" + round)),
          template(taint("ours", "" + round, "NoSchedule")));
      Stage.CLUSTER
          .client()
          .nodes()
          .withName("raced-1")
          .patch(
              io.fabric8.kubernetes.client.dsl.base.PatchContext.of(
                  io.fabric8.kubernetes.client.dsl.base.PatchType.JSON),
              "[{\"op\":\"add\",\"path\":\"/spec/taints/-\",\"value\":{\"key\":\"rival-"
                  + round
                  + "\",\"effect\":\"NoSchedule\"}}]");
    }

    member.node().awaitLabel("round", "15");
    assertThat(member.node().taints()).hasSize(16).contains("ours=15:NoSchedule");
  }
}
