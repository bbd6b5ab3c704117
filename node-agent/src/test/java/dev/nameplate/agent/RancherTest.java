package dev.nameplate.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.node.Taint;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.metadata.FakeHost;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class RancherTest extends OnAMachine {
  private static final String K3S = "etc/rancher/k3s/config.yaml";

  private Map<String, Object> handed(String distribution) {
    return new Yaml()
        .load(host.read("etc/rancher/" + distribution + "/config.yaml.d/zz-nameplate.yaml"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"k3s", "rke2"})
  void theBuiltInCloudControllerKeepsItsOwnId(String distribution) {
    String theirs = "token: MARKED\nnode-label: [pool=a]\n";
    host.write("etc/rancher/" + distribution + "/config.yaml", theirs);
    Result result = agent("apply", "--node-name", "0123").orThrow();
    assertThat(result.stdout()).contains("provider-id-withheld").doesNotContain("MARKED");
    assertThat(handed(distribution))
        .isEqualTo(
            Map.of(
                "node-name", "0123", "node-label+", List.of("topology.kubernetes.io/zone=nova")));
    assertThat(host.read("etc/rancher/" + distribution + "/config.yaml")).isEqualTo(theirs);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "disable-cloud-controller: true",
        "kubelet-arg: cloud-provider=external",
        "cloud-provider-name: external"
      })
  void withoutItKubeletGetsTheId(String setting) {
    host.write("etc/rancher/rke2/config.yaml.d/50-rancher.yaml", setting);
    agent("apply", "--startup-taint").orThrow();
    assertThat(handed("rke2"))
        .containsEntry("kubelet-arg+", List.of("provider-id=" + ID1))
        .containsEntry("node-taint+", List.of(Taint.STARTUP.toString()));
  }

  @Test
  void metal3NeedsItsIdBesideTheBuiltInController() {
    blank("metal")
        .configDrive(
            "{\"uuid\": \""
                + U1
                + "\", \"metal3-name\": \"h\", \"metal3-namespace\": \"n\", \"providerid\":"
                + " \"n/h/m\"}");
    apply("--kubelet", "rke2").orThrow();
    assertThat(handed("rke2")).containsEntry("kubelet-arg+", List.of("provider-id=metal3://n/h/m"));
  }

  @Test
  void aRoleLabelIsLeftToTheController() {
    Result result =
        apply(
            "--kubelet",
            "k3s",
            "--external-cloud-provider",
            "--node-label",
            "node-role.kubernetes.io/build=true,example.com/rack=r2");
    assertThat(result.status()).isEqualTo(1);
    assertThat(finding(result.json(), "label-needs-controller"))
        .contains("node-role.kubernetes.io/build", "NodePolicy");
    assertThat(handed("k3s")).containsEntry("node-label+", List.of("example.com/rack=r2"));
  }

  @Test
  void aNameIsFoundInTheVariablesTheFilesAndTheUnit() {
    host.write(
            "etc/systemd/system/k3s-agent.service",
            "[Service]\nEnvironmentFile=-/etc/systemd/system/k3s-agent.service.env\n")
        .write("etc/systemd/system/k3s-agent.service.env", "K3S_NODE_NAME='by-variable'\n");
    assertThat(identify("--kubelet", "k3s").path("nodeName").asText()).isEqualTo("by-variable");
    host.write(K3S, "node-name: by-file\n");
    assertThat(identify().path("nodeName").asText()).isEqualTo("by-file");
    host.write(
        "etc/systemd/system/k3s-agent.service.d/a.conf",
        """
        [Service]
        ExecStart=/usr/local/bin/k3s \\
            agent \\
        \t'--node-name' \\
        \t'by-unit' \\

        """);
    assertThat(identify().path("nodeName").asText()).isEqualTo("by-unit");
    assertThat(
            finding(apply("--kubelet", "k3s", "--node-name", "ours").json(), "setting-not-handed"))
        .contains("by-unit");
  }

  @Test
  void theNodeIdSuffixIsNotAddedTwice() {
    host.write(K3S, "with-node-id: true\ndata-dir: /data\n")
        .write("data/agent/client-kubelet.crt", FakeHost.certificate("w-2-0a1b2c3d"));
    agent("apply").orThrow();
    assertThat(handed("k3s")).containsEntry("node-name", "w-2");
    assertThat(host.read("var/lib/nameplate/state/credentials"))
        .isEqualTo("/data/agent/client-kubelet.crt\n");
  }

  @Test
  void aReplacementIsToldHowToFreeItsNameAndThePasswordIsLeftAlone() {
    host.write(K3S, "").write("etc/rancher/node/password", "MARKED");
    agent("apply").orThrow();
    host.write("var/lib/rancher/k3s/agent/client-kubelet.crt", FakeHost.certificate("host-1"));
    becomeAClone();
    Result result = agent("apply", "--verbose");
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.stderr())
        .contains("for a clone", "For a replacement", "node password")
        .doesNotContain("MARKED");
    assertThat(host.read("etc/rancher/node/password")).isEqualTo("MARKED");
    assertThat(handed("k3s")).containsEntry("node-name", "host-1");
  }

  @Test
  void aTagInTheDistributionsOwnFileIsNoFault() {
    host.write(
        K3S, "token: !a MARKED\nbase: &base {node-name: merged}\n<<: *base\nnode-name: own\n");
    assertThat(identify().path("nodeName").asText()).isEqualTo("own");
  }
}
