package dev.nameplate.cli.fix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.cli.CliRun;
import dev.nameplate.cli.LiveFixture;
import dev.nameplate.cli.WriteGate;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Daemon;
import dev.nameplate.testbed.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class InterruptedFixTest {
  /** Before and after each write: the set's record, the Machine, the Node, and the nodeRef. */
  private static final int MOMENTS = 8;

  private final LiveFixture live = new LiveFixture();
  private final Path journal = live.folder.resolve("state/journal.json");
  private List<Object> before;

  @BeforeEach
  void declareKeys() {
    live.unlinkedPair("w-1", "metadata: {labels: {owner: infra}}");
    live.set("metadata: {labels: {tier: gold}}, taints: [{key: gpu, effect: NoSchedule}]");
    before = live.keysOf("w-1");
  }

  @AfterEach
  void removeObjects() {
    live.close();
  }

  static IntStream moments() {
    return IntStream.range(0, MOMENTS);
  }

  @ParameterizedTest
  @MethodSource("moments")
  void killedAtAnyStepTheNextRunFinishesAndTheJournalsUndoItAll(int fatal) throws IOException {
    CompletableFuture<Daemon> fix = new CompletableFuture<>();
    try (WriteGate gate =
        new WriteGate(
            live,
            moment -> {
              if (moment == fatal) {
                fix.join().kill();
              }
              return moment != fatal;
            })) {
      fix.complete(
          Command.of()
              .arguments(
                  CliRun.asProcess(
                      "fix", "--apply", "--journal", journal, "--kubeconfig", gate.kubeconfig()))
              .start(live.folder.resolve("log")));
      assertThat(fix.join().waitForExit(Duration.ofMinutes(3)))
          .as(fix.join().log())
          .isEqualTo(128 + 9);
    }

    JsonNode next = live.cli().with("fix", "--apply", "-o", "json").orThrow().json();
    assertThat(next.path("changes")).hasSize(Math.min(3, (MOMENTS - fatal) / 2));
    assertThat(live.taintsOf("w-1")).contains("gpu", "theirs");

    if (next.has("journal")) {
      live.cli().with("undo", next.path("journal").asText()).orThrow();
    }
    live.cli().with("undo", journal).orThrow();
    assertThat(live.keysOf("w-1")).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mount -t tmpfs -o size=4k none state && head -c 4096 /dev/zero >state/full | No space left"
            + " on device",
        "mount -t tmpfs -o ro none state | Read-only file system"
      })
  void withoutAJournalNothingIsWritten(String mount, String cause) throws IOException {
    Files.createDirectories(journal.getParent());
    assumeTrue(
        Command.of("sh", "-c", "unshare -Urm mount -t tmpfs none state")
                .in(live.folder)
                .run()
                .status()
            == 0,
        "needs Linux user namespaces");
    Result result =
        Command.of(
                "unshare",
                "-Urm",
                "sh",
                "-c",
                mount + " && \"$@\"; status=$?; ls -A state | grep -v full; exit $status",
                "sh")
            .arguments(
                CliRun.asProcess(
                    "fix",
                    "--apply",
                    "--journal",
                    journal,
                    "--kubeconfig",
                    live.cluster.kubeconfigFor("confined", "system:masters")))
            .in(live.folder)
            .run();
    assertThat(result.stderr()).contains("cannot keep the journal", cause, "nothing was written");
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.stdout()).as("files left behind").isEmpty();
    assertThat(live.cluster.writesBy("confined")).isEmpty();
  }

  @Test
  void aPlanThatDoesNotFitItsFileIsNotTakenForWhole() {
    Result result =
        Command.of("sh", "-c", "ulimit -f 1 && exec \"$@\" >plan.json", "sh")
            .arguments(
                CliRun.asProcess("fix", "-o", "json", "--kubeconfig", live.cluster.kubeconfig()))
            .in(live.folder)
            .run();
    assertThat(result.stderr()).contains("the output is cut short");
    assertThat(result.status()).isEqualTo(3);
  }
}
