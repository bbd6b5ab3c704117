package dev.nameplate.e2e.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nameplate.process.Version;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Daemon;
import dev.nameplate.testbed.MachineApis;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.TestCluster;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.metadata.FakeMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("dist")
class ArchivesTest {
  private static final String INSTANCE = "5f1c0a52-8d3e-4b6f-9a27-0c4d7e81b3f6";

  @Test
  void theChecksumsCoverEveryFile() throws IOException {
    String checked =
        Command.of("sha256sum", "-c", "SHA256SUMS").in(Dist.FOLDER).run().orThrow().stdout();

    try (Stream<Path> files = Files.list(Dist.FOLDER)) {
      assertThat(checked.lines())
          .hasSize((int) files.count() - 1)
          .allMatch(line -> line.endsWith(": OK"));
    }
  }

  @Test
  void theBillOfMaterialsNamesWhatShipsAndNoTestLibrary() throws IOException {
    JsonNode bill = new ObjectMapper().readTree(Dist.file("*.cdx.json").toFile());

    assertThat(bill.path("bomFormat").asText()).isEqualTo("CycloneDX");
    assertThat(bill.path("components").findValuesAsText("name"))
        .contains("nameplate-agent", "nameplate-controller", "nameplate-cli", "quarkus-core")
        .doesNotContain("nameplate-testbed", "junit-jupiter-api", "awaitility");
  }

  @Test
  void theCliIsAKubectlPluginAndCompletesItsCommands() {
    Path folder = Dist.unpack("nameplate");

    Result plugin =
        Command.of(Checkout.tool("kubectl"), "nameplate", "--version")
            .environment(Map.of("PATH", folder.toString()))
            .run();
    Result completed =
        Command.of(
                "bash",
                "-c",
                """
                . completions/nameplate.bash
                COMP_WORDS=(nameplate au) COMP_CWORD=1 COMP_LINE="nameplate au"
                _complete_nameplate
                echo "${COMPREPLY[@]}"
                """)
            .in(folder)
            .run();

    assertThat(plugin.stdout()).isEqualTo("nameplate " + Version.CURRENT + "\n");
    assertThat(completed.stdout()).isEqualTo("audit\n");
  }

  @Test
  void theUnpackedProgramsIdentifyAMachineAndGiveItsNodeItsRole(@TempDir Path root) {
    new FakeHost(root).openStack(INSTANCE).hostName("infra-0");
    String providerId;
    try (FakeMetadata metadata = FakeMetadata.start().openStack(INSTANCE, "renamed")) {
      providerId =
          program(
                  "nameplate-agent",
                  "identify",
                  "-o",
                  "json",
                  "--root",
                  root,
                  "--metadata-url",
                  metadata.url())
              .run()
              .orThrow()
              .json()
              .path("providerId")
              .asText();
    }
    assertThat(providerId).isEqualTo("openstack:///" + INSTANCE);

    try (TestCluster cluster = TestCluster.start()) {
      MachineApis.install(cluster, MachineApis.OPENSHIFT);
      cluster.apply(
          """
          apiVersion: v1
          kind: Node
          metadata: {name: infra-0}
          spec: {providerID: "%1$s"}
          status: {conditions: [{type: Ready, status: "True"}]}
          ---
          apiVersion: machine.openshift.io/v1beta1
          kind: Machine
          metadata: {name: infra-0}
          spec: {providerID: "%1$s", metadata: {labels: {node-role.kubernetes.io/infra: ""}}}
          """
              .formatted(providerId));
      Command audit = program("nameplate", "audit", "--kubeconfig", cluster.kubeconfig());
      assertThat(audit.run().stdout()).contains("label-not-applied");

      try (Daemon controller =
          program("nameplate-controller")
              .environment(
                  Map.of(
                      "KUBECONFIG", Chart.serviceAccountKubeconfig(cluster).toString(),
                      "QUARKUS_HTTP_HOST", "127.0.0.1",
                      "QUARKUS_HTTP_PORT", Integer.toString(Scratch.freePort())))
              .start(root.resolve("log"))) {
        controller.waitUntil("done", () -> audit.run().status() == 0);
      }
      assertThat(cluster.client().nodes().withName("infra-0").get().getMetadata().getLabels())
          .containsKey("node-role.kubernetes.io/infra");
    }
  }

  private static Command program(String name, Object... arguments) {
    return Command.of(Dist.unpack(name).resolve(name)).arguments(List.of(arguments));
  }
}
