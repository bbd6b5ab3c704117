package dev.nameplate.cli.fix;

import static dev.nameplate.cli.CliRun.assertRefused;
import static dev.nameplate.cli.LiveFixture.MACHINES;
import static dev.nameplate.cli.LiveFixture.NODES;
import static dev.nameplate.cli.LiveFixture.SETS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.cli.CliRun;
import dev.nameplate.cli.LiveFixture;
import dev.nameplate.cli.WriteGate;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FixApplyTest {
  private static final String DECLARED =
      "metadata: {labels: {node-role.kubernetes.io/infra: '', owner: infra}}, taints: [{key: gpu,"
          + " effect: NoSchedule}]";
  private static final String EVICTING = "taints: [{key: gpu, effect: NoExecute}]";

  private final LiveFixture live = new LiveFixture();
  private final Path journal = live.folder.resolve("journal.json");

  @AfterEach
  void removeObjects() {
    live.close();
  }

  @Test
  void fixEndsTheFindingsAndUndoRestoresTheKeys() throws IOException {
    live.unlinkedPair("w-1", DECLARED);
    live.set("metadata: {labels: {tier: gold}}");
    List<Object> before = live.keysOf("w-1");
    CliRun operator =
        live.cli().variable("KUBECONFIG", live.cluster.kubeconfigFor("operator", "system:masters"));
    assertThat(operator.with("fix").status()).isEqualTo(1);
    assertThat(live.cluster.writesBy("operator")).isEmpty();

    JsonNode applied = operator.with("fix", "--apply", "-o", "json").orThrow().json();
    assertThat(live.get(NODES + "/w-1").at("/metadata/labels").toString())
        .isEqualTo(
            "{\"node-role.kubernetes.io/infra\":\"\",\"owner\":\"infra\",\"tier\":\"gold\"}");
    assertThat(live.taintsOf("w-1")).contains("theirs", "gpu");
    assertThat(applied.path("findings")).isEmpty();
    Path kept = Path.of(applied.path("journal").asText());
    assertThat(kept).hasParent(live.folder.resolve(".local/state/nameplate"));
    assertThat(Files.getPosixFilePermissions(kept))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));

    int writes = live.cluster.writesBy("operator").size();
    assertThat(operator.with("fix", "--apply").stdout()).isEqualTo("Nothing was changed.\n");
    assertThat(operator.with("undo", kept, "--dry-run").stdout()).contains("Would take back");
    assertThat(live.cluster.writesBy("operator")).hasSize(writes);
    assertThat(kept.getParent().toFile().list()).hasSize(1);

    assertThat(operator.with("undo", kept).orThrow().stdout())
        .contains("a providerID cannot be changed");
    assertThat(live.keysOf("w-1")).isEqualTo(before);
    assertThat(live.get(SETS + "/workers").at("/metadata/annotations")).isEmpty();
    writes = live.cluster.writesBy("operator").size();
    assertThat(operator.with("undo", kept).orThrow().stdout()).contains("Nothing to take back");
    assertThat(live.cluster.writesBy("operator")).hasSize(writes);
  }

  @Test
  void undoLeavesWhatWasChangedSinceOrMadeAgain() {
    live.unlinkedPair("w-1", DECLARED);
    live.unlinkedPair("w-2", DECLARED);
    apply().orThrow();
    live.patch(NODES + "/w-1", "metadata: {labels: {owner: someone, extra: x}}");
    live.send("DELETE", NODES + "/w-2", "application/json", "{}");
    live.create(NODES, "metadata: {name: w-2, labels: {owner: infra}}");

    Result result = live.cli().with("undo", journal);
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.stdout())
        .containsPattern("Node/w-1: label owner=infra.*changed since")
        .containsPattern("Node/w-2: .*made again");
    assertThat(live.get(NODES + "/w-1").at("/metadata/labels").toString())
        .isEqualTo("{\"extra\":\"x\",\"owner\":\"someone\"}");
    assertThat(live.get(NODES + "/w-2").at("/metadata/labels/owner").asText()).isEqualTo("infra");
  }

  @Test
  void aTaintAddedInARaceIsKept() throws IOException {
    live.unlinkedPair("w-1", DECLARED);
    try (WriteGate gate =
        new WriteGate(
            live,
            moment -> {
              if (moment == 0) {
                assertThat(journal).content().contains("taint gpu:NoSchedule");
                live.patch(NODES + "/w-1", "spec: {taints: [{key: rival, effect: NoSchedule}]}");
              }
              return true;
            })) {
      apply("--kubeconfig", gate.kubeconfig()).orThrow();
    }
    assertThat(live.taintsOf("w-1")).containsExactly("rival", "gpu");
    assertThat(JournalFormat.read(journal).entries())
        .hasSize(2)
        .allMatch(JournalFormat.Entry::confirmed);
  }

  @Test
  void aWriteWhoseAnswerWasLostIsStillUndone() throws IOException {
    live.unlinkedPair("w-1", DECLARED);
    List<Object> before = live.keysOf("w-1");
    try (WriteGate gate = new WriteGate(live, moment -> moment != 1)) {
      apply("--kubeconfig", gate.kubeconfig()).orThrow();
    }
    assertThat(JournalFormat.read(journal).entries())
        .extracting(JournalFormat.Entry::confirmed)
        .containsExactly(false, true);
    live.cli().with("undo", journal).orThrow();
    assertThat(live.keysOf("w-1")).isEqualTo(before);
  }

  @Test
  void aFightEndsWithItsName() throws IOException {
    live.unlinkedPair("w-1", DECLARED);
    try (WriteGate gate =
        new WriteGate(
            live,
            moment -> {
              live.patch(NODES + "/w-1", "metadata: {labels: {owner: ops}}");
              return true;
            })) {
      Result result = apply("--kubeconfig", gate.kubeconfig());
      assertThat(result.status()).isEqualTo(3);
      assertThat(result.stderr()).contains("could not finish Node/w-1: something keeps undoing");
    }
  }

  @Test
  void disruptionNeedsConsentAndThenGoesANodeAtATime() throws IOException {
    List<String> nodes = List.of("w-1", "w-2", "w-3");
    nodes.forEach(name -> live.unlinkedPair(name, ""));
    live.set(EVICTING + ", metadata: {labels: {tier: gold}}");
    assertThat(live.cli().with("fix", "--apply").stdout()).contains("change-held");
    assertThat(nodes)
        .allSatisfy(
            name -> {
              assertThat(live.taintsOf(name)).doesNotContain("gpu");
              assertThat(live.get(NODES + "/" + name).at("/metadata/labels/tier").asText())
                  .isEqualTo("gold");
            });

    live.patch(
        SETS + "/workers", "metadata: {annotations: {nameplate.dev/allow-disruption: 'true'}}");
    try (WriteGate gate =
        new WriteGate(
            live,
            moment -> {
              if (moment == 3) {
                live.patch(
                    NODES + "/w-1/status",
                    "status: {conditions: [{type: Ready, status: 'False'}]}");
              }
              return true;
            })) {
      Result stuck =
          apply(
              "--kubeconfig",
              gate.kubeconfig(),
              "--disruption-nodes=1",
              "--disruption-pause=0s",
              "--disruption-timeout=0s");
      assertThat(stuck.stderr()).contains("Node/w-2 and 1 other", "not well again");
    }
    assertThat(nodes.stream().filter(name -> live.taintsOf(name).contains("gpu")))
        .containsExactly("w-1");

    live.cli().with("fix", "--apply", "--disruption-nodes=1", "--disruption-pause=0s").orThrow();
    assertThat(nodes).allMatch(name -> live.taintsOf(name).contains("gpu"));
  }

  @Test
  void undoEvictsNoPodsUnasked() {
    live.unlinkedPair("w-1", EVICTING);
    live.patch(NODES + "/w-1", "spec: {" + EVICTING + "}");
    live.set(EVICTING);
    live.cli().with("fix", "--apply").orThrow();
    live.patch(SETS + "/workers", "spec: {template: {spec: {taints: []}}}");
    apply().orThrow();
    assertThat(live.taintsOf("w-1")).isEmpty();

    Result held = live.cli().variable("NAMEPLATE_ALLOW_DISRUPTION", true).with("undo", journal);
    assertThat(held.stdout()).contains("would evict the Node's pods; give --allow-disruption");
    assertThat(held.status()).isEqualTo(1);
    assertThat(live.taintsOf("w-1")).isEmpty();
    assertThat(live.get(MACHINES + "/w-1").at("/spec/taints")).isEmpty();

    live.cli().with("undo", journal, "--allow-disruption").orThrow();
    assertThat(live.taintsOf("w-1")).containsExactly("gpu");
  }

  @Test
  void nodeKeepsTheWritesToThatNode() {
    live.unlinkedPair("w-1", DECLARED);
    live.unlinkedPair("w-2", DECLARED);
    live.set("metadata: {labels: {tier: gold}}");
    apply("--node", "w-2", "--kubeconfig", live.cluster.kubeconfigFor("narrow", "system:masters"))
        .orThrow();
    assertThat(live.cluster.writesBy("narrow"))
        .isNotEmpty()
        .allMatch(write -> write.uri().contains("/w-2"));
  }

  @Test
  void aRefusedWriteIsNamedAndLeftOutOfTheJournal() {
    live.unlinkedPair("w-1", DECLARED);
    live.cluster
        .kubectl("create", "clusterrole", "viewer", "--verb=list", "--resource=*.*")
        .orThrow();
    live.cluster
        .kubectl("create", "clusterrolebinding", "viewer", "--clusterrole=viewer", "--user=viewer")
        .orThrow();
    Path viewer = live.cluster.kubeconfigFor("viewer");
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> CliRun.run("audit", "--kubeconfig", viewer).status() == 1);

    Result result = apply("--kubeconfig", viewer);
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.stderr()).contains("could not finish Node/w-1", "forbidden");
    assertThat(JournalFormat.read(journal).entries()).isEmpty();
  }

  @Test
  void twoAtOnceBothFinishAndTheirJournalsUndoItAll() {
    List<String> nodes = IntStream.range(0, 12).mapToObj(index -> "w-" + index).toList();
    nodes.forEach(name -> live.unlinkedPair(name, DECLARED));
    List<List<Object>> before = nodes.stream().map(live::keysOf).toList();
    Supplier<Result> fix = () -> live.cli().with("fix", "--apply", "-o", "json");
    CompletableFuture<Result> other =
        CompletableFuture.supplyAsync(fix, job -> new Thread(job).start());
    List<JsonNode> runs = List.of(fix.get().orThrow().json(), other.join().orThrow().json());

    assertThat(runs.get(0).path("changes").size() + runs.get(1).path("changes").size())
        .isEqualTo(2 * nodes.size());
    runs.stream()
        .filter(run -> run.has("journal"))
        .forEach(run -> live.cli().with("undo", run.path("journal").asText()).orThrow());
    assertThat(nodes.stream().map(live::keysOf).toList()).isEqualTo(before);
  }

  @Test
  void aJournalIsNeverOverwrittenOrUsedOnAnotherCluster() {
    live.unlinkedPair("w-1", DECLARED);
    List<Object> before = live.keysOf("w-1");
    String other = Scratch.read(Checkout.file("cli/src/test/resources/stored/journal-v1.json"));
    Scratch.write(journal, other);
    assertRefused(apply(), 2, "never overwritten");
    assertRefused(
        live.cli().with("undo", journal),
        2,
        "was written for https://api.example:6443",
        "check the context");
    assertThat(journal).hasContent(other);
    assertThat(live.keysOf("w-1")).isEqualTo(before);
  }

  private Result apply(Object... more) {
    return live.cli()
        .with(
            Stream.concat(Stream.of("fix", "--apply", "--journal", journal), Stream.of(more))
                .toArray());
  }
}
