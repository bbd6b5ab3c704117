package dev.nameplate.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.node.Taint;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KubeadmTest extends OnAMachine {
  private static final String DROP_IN = "etc/systemd/system/kubelet.service.d/20-mine.conf";
  private static final String NAME = "--hostname-override=host-1";
  private static final String ID = "--provider-id=" + ID1;
  private static final String LABELS =
      "--node-labels=node.kubernetes.io/instance-type=m1.small,topology.kubernetes.io/zone=nova";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "KUBELET_EXTRA_ARGS=--max-pods=50 --v=2\n",
        "KUBELET_EXTRA_ARGS=\"--max-pods=50 --v=2\"\r\n",
        "\uFEFFKUBELET_EXTRA_ARGS='--max-pods=50 --v=2'",
        """
        # KUBELET_EXTRA_ARGS=--old
        ; it's mine
          KUBELET_EXTRA_ARGS = "--max-pods=50 --v=2" # why

        """,
        "KUBELET_EXTRA_ARGS=--max-pods=50 \\\r\n  --v=2 # why",
        "KUBELET_EXTRA_ARGS=\"--max-pods=50\n  --v=2\"\n",
        "# mine\rKUBELET_EXTRA_ARGS=--max-pods=50 --v=2\r",
        "export KUBELET_EXTRA_ARGS=\"--max-pods=50 --v=2\"\n",
        "KUBELET_EXTRA_ARGS=--old\nKUBELET_EXTRA_ARGS=--max-pods=50 --v=2\n"
      })
  void theOperatorsArgumentsStayHoweverTheFileWasSaved(String saved) {
    host.write(EXTRA_ARGS, saved);
    apply().orThrow();
    assertThat(host.kubeletArguments()).containsExactly("--max-pods=50", "--v=2", NAME, ID, LABELS);
    assertThat(apply().json().path("changes")).isEmpty();
    agent("reset").orThrow();
    assertThat(host.kubeletArguments()).containsExactly("--max-pods=50", "--v=2");
  }

  @Test
  void aDryRunShowsTheDifferenceAndWritesNothing() {
    host.write(EXTRA_ARGS, "HTTPS_PROXY=http://u:MARKED@proxy\nKUBELET_EXTRA_ARGS=--max-pods=50\n");
    Map<String, String> before = host.snapshot();
    assertThat(agent("apply", "--dry-run").orThrow().stdout())
        .contains(
            "would write " + file(EXTRA_ARGS),
            "-KUBELET_EXTRA_ARGS=--max-pods=50\n",
            "+KUBELET_EXTRA_ARGS=\"--max-pods=50 " + NAME)
        .doesNotContain("MARKED");
    assertThat(host.snapshot()).isEqualTo(before);
  }

  @Test
  void anArgumentThatTheOperatorEditsBecomesTheirs() {
    apply().orThrow();
    host.write(EXTRA_ARGS, host.read(EXTRA_ARGS).replace(NAME, "--hostname-override=mine --v=4"));
    assertThat(apply().orThrow().json().path("nodeName").asText()).isEqualTo("mine");
    assertThat(host.kubeletArguments())
        .containsExactly("--hostname-override=mine", "--v=4", ID, LABELS);
  }

  @Test
  void argumentsFromADropInAreNotHidden() {
    host.write(DROP_IN, "[Service]\nEnvironment=\"KUBELET_EXTRA_ARGS=--max-pods=50\"\n");
    apply().orThrow();
    assertThat(host.kubeletArguments()).containsExactly("--max-pods=50", NAME, ID, LABELS);
    host.write(DROP_IN, "[Service]\nEnvironment=\"KUBELET_EXTRA_ARGS=--max-pods=60\"\n");
    apply().orThrow();
    assertThat(host.kubeletArguments()).containsExactly("--max-pods=60", NAME, ID, LABELS);
    agent("reset").orThrow();
    assertThat(host.kubeletArguments()).containsExactly("--max-pods=60");
  }

  @Test
  void aLaterEnvironmentFileThatAssignsTheVariableIsTheOneEdited() {
    host.write(DROP_IN, "[Service]\nEnvironmentFile=/etc/mine.env\n")
        .write("etc/mine.env", "KUBELET_EXTRA_ARGS=--v=2\n");
    apply().orThrow();
    assertThat(host.kubeletArguments()).containsExactly("--v=2", NAME, ID, LABELS);
  }

  @Test
  void anRpmHostGetsItsOwnFile() {
    host.write("etc/sysconfig/network", "");
    apply().orThrow();
    assertThat(host.read("etc/sysconfig/kubelet")).contains(ID);
    assertThat(file(EXTRA_ARGS)).doesNotExist();
  }

  @Test
  void aUnitThatWouldDropTheArgumentsIsReported() {
    host.write("usr/lib/systemd/system/kubelet.service", "[Service]\nExecStart=/usr/bin/kubelet\n");
    assertThat(finding(apply().json(), "setting-not-handed")).contains("10-kubeadm.conf");
  }

  @Test
  void theStartupTaintJoinsTheOperatorsTaints() {
    host.write(
        "var/lib/kubelet/config.yaml", "registerWithTaints: [{key: a, effect: NoSchedule}]\n");
    apply("--startup-taint").orThrow();
    assertThat(host.kubeletArguments())
        .endsWith("--register-with-taints=a:NoSchedule," + Taint.STARTUP);
    host.write(
        "var/lib/kubelet/kubeadm-flags.env",
        "KUBELET_KUBEADM_ARGS=--register-with-taints b=1:NoExecute\n");
    apply("--startup-taint").orThrow();
    assertThat(host.kubeletArguments())
        .endsWith("--register-with-taints=b=1:NoExecute," + Taint.STARTUP);
  }

  @Test
  void theOperatorsProviderIdAndLabelsAreNotOverridden() {
    host.write("var/lib/kubelet/config.yaml", "providerID: own://1\n")
        .write(EXTRA_ARGS, "KUBELET_EXTRA_ARGS=--node-labels=topology.kubernetes.io/zone=mine\n");
    assertThat(finding(apply().json(), "provider-id-conflict")).contains("own://1", ID1);
    assertThat(host.kubeletArguments())
        .containsExactly(
            "--node-labels=topology.kubernetes.io/zone=mine",
            NAME,
            "--node-labels=node.kubernetes.io/instance-type=m1.small");
  }

  @Test
  void anAmbiguousFileIsRefusedWithItsLine() {
    host.write(EXTRA_ARGS, "# mine\nKUBELET_EXTRA_ARGS=\"--max-pods=50\n");
    assertThat(refused(2)).contains("/etc/default/kubelet:2", "never closed");
    host.write(EXTRA_ARGS, "KUBELET_EXTRA_ARGS=--max-pods=50\u00a0--v=2\n");
    assertThat(refused(2)).contains("/etc/default/kubelet:1", "non-breaking space");
  }

  @Test
  void theDistributionIsDetectedOrAskedFor() {
    assertThat(agent("apply").stderr()).contains("give --kubelet");
    host.write("usr/bin/kubeadm", "").write("usr/local/bin/k3s", "");
    assertThat(agent("apply").stderr()).contains("kubeadm and k3s");
    host.enrol("host-1");
    agent("apply").orThrow();
    assertThat(host.kubeletArguments()).contains(ID);
  }
}
