package dev.nameplate.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.agent.settings.Values;
import dev.nameplate.core.node.Taint;
import dev.nameplate.process.UserFile;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Result;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SettingsTest extends OnAMachine {
  private static final String CLEAN =
      "node-name: w-1\nregion: 0123\nstartup-taint: true\nnode-label:\n  - example.com/rack=r2\n";

  @Test
  void aFlagBeatsAVariableWhichBeatsTheFile() {
    host.write(CONFIG, "node-name: from-file\n");
    assertThat(identify().at("/sources/nodeName").asText())
        .isEqualTo("node-name in " + file(CONFIG));
    environment.put("NAMEPLATE_NODE_NAME", "from-variable");
    assertThat(identify().path("nodeName").asText()).isEqualTo("from-variable");
    assertThat(identify().at("/sources/nodeName").asText()).isEqualTo("NAMEPLATE_NODE_NAME");
    assertThat(identify("--node-name", "from-flag").path("nodeName").asText())
        .isEqualTo("from-flag");
  }

  @Test
  void aSwitchInTheFileCanBeTurnedOff() {
    host.write(CONFIG, "external-cloud-provider: yes\n");
    apply("--external-cloud-provider=false").orThrow();
    assertThat(host.kubeletArguments()).doesNotContain("--cloud-provider=external");
  }

  static Stream<byte[]> asPeopleSaveIt() {
    return Stream.concat(
        Stream.of(
                CLEAN,
                CLEAN.replace("\n", "\r\n"),
                "\uFEFF" + CLEAN,
                CLEAN.strip(),
                "---\n# mine\n" + CLEAN.replace("\n", "  # why\n") + "timeout:\n",
                """
                node-name: 'w-1'
                region: "0123"
                startup-taint: "Yes"
                node-label: {example.com/rack: r2}
                """)
            .map(text -> text.getBytes(UTF_8)),
        Stream.of(("\uFEFF" + CLEAN).getBytes(StandardCharsets.UTF_16LE)));
  }

  @ParameterizedTest
  @MethodSource("asPeopleSaveIt")
  void theFileGivesOneResultHoweverItWasSaved(byte[] content) throws IOException {
    apply("--config", Files.write(folder.resolve("agent.yaml"), content).toString()).orThrow();
    assertThat(host.kubeletArguments())
        .containsExactly(
            "--hostname-override=w-1",
            "--provider-id=" + ID1,
            "--node-labels=example.com/rack=r2,node.kubernetes.io/instance-type=m1.small,topology.kubernetes.io/region=0123,topology.kubernetes.io/zone=nova",
            "--register-with-taints=" + Taint.STARTUP);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--nodename=a | unknown flag '--nodename'",
        "--node-name=a_b | not a legal node name",
        "--node-name= | is empty",
        "--platform=xen | choose one of openstack, aws",
        "--kubelet=k0s | kubeadm, k3s, rke2, openshift",
        "--output=xml | text, json, env",
        "--timeout=soon | like 30s",
        "--timeout=0s | above zero",
        "--metadata-url=127.0.0.1:1/x | scheme, host and port",
        "--node-ip-cidr=192.0.2/33 | is not a network",
        "--node-ip-exclude=192.0.2.1 | give --node-ip-cidr",
        "--node-label=a=b c | not a legal label",
        "--regional-provider-id | give --region",
        "--startup-taint=maybe | neither true nor false",
        "--config=/no/such/file | no such file",
        "--config-drive=/no/such/drive | no config drive at",
        "--cloud-config-file=/no/such/file | no such file",
        "--root=/no/such/folder | not a folder"
      })
  void aBadFlagGetsOneLineAndNoWrite(String flag, String cause) {
    assertThat(refused(2, flag)).contains(cause);
    assertThat(metadata.requests()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nodeName: a | write node-name",
        "colour: red | unknown key 'colour'",
        "node-name:a | space after the colon",
        "node-name: [a, b] | takes one value",
        "node-name: \"a | agent.yaml:1: this is not valid YAML",
        "node-name: a\\nnode-name: b | agent.yaml:2: this key was given before",
        "cloud-config: /etc/cloud.conf | use cloud-config-file"
      })
  void aBadFileGetsOneLineAndNoWrite(String text, String cause) {
    host.write(CONFIG, text.replace("\\n", "\n"));
    assertThat(refused(2)).contains("agent.yaml", cause);
  }

  @Test
  void aFilePastALimitIsRefused() {
    host.write(CONFIG, "#".repeat(UserFile.LIMIT_BYTES + 1));
    assertThat(refused(2)).contains("larger than 1 MiB");
    host.write(CONFIG, "region: " + "[".repeat(100) + "]".repeat(100));
    assertThat(refused(2)).contains("nested more than 50 deep");
    host.write(
        CONFIG,
        "a0: &a0 [x, x, x]\n"
            + IntStream.range(1, 16)
                .mapToObj(n -> "a%d: &a%1$d [*a%d, *a%2$d, *a%2$d]\n".formatted(n, n - 1))
                .collect(joining()));
    assertThat(refused(2)).contains("aliases");
  }

  @ParameterizedTest
  @CsvSource({
    "30s, 30000",
    "30, 30000",
    "1m30s, 90000",
    "2m, 120000",
    "500ms, 500",
    "1.5s, 1500",
    "1h, 3600000",
    "1s500ms, 1500"
  })
  void aDurationIsReadAsGoWritesIt(String text, long millis) {
    assertThat(Values.duration(text)).hasMillis(millis);
  }

  @Test
  void variablesCanBeReadByAShell() {
    host.write(EXTRA_ARGS, "KUBELET_EXTRA_ARGS='--provider-id=own://$(id)`id`;x'\n");
    Result result = agent("identify", "-o", "env");
    assertThat(result.stderr()).contains("provider-id-conflict");
    assertThat(
            Command.of("sh")
                .input(result.stdout() + "printf '%s %s' \"$NODE_NAME\" \"$NODE_PROVIDER_ID\"")
                .run()
                .stdout())
        .isEqualTo("host-1 own://$(id)`id`;x");
  }
}
