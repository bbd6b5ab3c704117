package dev.nameplate.cli.fix;

import static dev.nameplate.cli.CliRun.assertRefused;
import static dev.nameplate.cli.CliRun.fixture;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.cli.CliRun;
import dev.nameplate.testbed.Scratch;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixPreviewTest {
  @Test
  void marksWhatCannotBeUndone() {
    JsonNode changes = plan("provider-id-missing/bare-metal").path("changes");
    assertThat(changes.findValuesAsText("object"))
        .containsExactly("Machine/openshift-machine-api/w-1", "Node/w-1");
    assertThat(changes.findValuesAsText("providerID"))
        .hasSize(2)
        .containsOnly(
            "baremetalhost:///openshift-machine-api/w-1/5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01");
    assertThat(changes.findValuesAsText("reversible")).containsOnly("false");
    assertThat(CliRun.run("fix", "-f", fixture("provider-id-missing/bare-metal")).stdout())
        .contains("(cannot be undone)", "Nothing was written");
  }

  @Test
  void carriesDriftAndMarksIt() {
    assertThat(plan("label-not-applied/drift").path("changes").findValuesAsText("drift"))
        .containsExactly("true", "true");
    assertThat(CliRun.run("fix", "-f", fixture("label-not-applied/drift")).stdout())
        .contains(
            "+ label example.com/tier=gold  (drift from MachineSet/openshift-machine-api/workers)")
        .doesNotContain("label-not-applied");
  }

  @ParameterizedTest
  @ValueSource(strings = {"change-held/no-execute", "change-held/pool"})
  void disruptionWaitsForConsent(String dump) {
    assertThat(plan(dump).path("changes")).isEmpty();
    assertThat(CliRun.run("fix", "-f", fixture(dump)).stdout()).contains("change-held");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "link-conflict/other-stack",
        "provider-id-foreign/two-controllers",
        "label-misplaced/ordinary",
        "label-filtered/company-domain",
        "node-uninitialized/absent",
        "hardware-id-duplicate/two-boards",
        "provider-id-stale/moved-host"
      })
  void whatIsNotProvenIsNotWritten(String dump) {
    assertThat(plan(dump).path("changes")).isEmpty();
  }

  @Test
  void aFieldThatCannotBeChangedGetsOrderedSteps() {
    String controlPlane =
        Scratch.read(fixture("provider-id-mismatch/spelling"))
            .replace(
                "uid: uid-w-1\n",
                "uid: uid-w-1\n  labels: {node-role.kubernetes.io/control-plane: ''}\n");
    assertThat(new CliRun().stdin(controlPlane.getBytes(UTF_8)).with("fix", "-f", "-").stdout())
        .containsSubsequence(
            "Save its labels and taints",
            "etcd keeps its quorum",
            "kubectl drain w-1",
            "kubectl delete node w-1",
            "Start kubelet");
  }

  @Test
  void nodeNarrowsThePlan() {
    Path dump = fixture("label-not-applied/one-cause");
    assertThat(CliRun.run("fix", "-f", dump, "--node", "w-2").stdout())
        .contains("Node/w-2")
        .doesNotContain("w-1");
    assertRefused(CliRun.run("fix", "-f", dump, "--node", "w-9"), 2, "no Node 'w-9'");
  }

  @Test
  void aDumpIsNeverApplied() {
    assertRefused(
        CliRun.run("fix", "-f", fixture("link-missing/ovirt"), "--apply"),
        2,
        "-f cannot go with --apply");
    assertThat(
            new CliRun()
                .variable("NAMEPLATE_APPLY", true)
                .with("fix", "-f", fixture("link-missing/ovirt"))
                .stdout())
        .contains("Nothing was written");
  }

  private static JsonNode plan(String dump) {
    return CliRun.run("fix", "-f", fixture(dump), "-o", "json").json();
  }
}
