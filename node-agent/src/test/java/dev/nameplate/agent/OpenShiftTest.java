package dev.nameplate.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

class OpenShiftTest extends OnAMachine {
  private static final String VARIABLES = "etc/nameplate/kubelet.env";
  private static final String KUBELET_DROP_IN = "etc/openshift/kubelet.conf.d/zz-nameplate.conf";
  private static final String CONFIG_DIR = "--config-dir=/etc/openshift/kubelet.conf.d";

  private void install(String flags) {
    host.write("etc/os-release", "ID=\"rhcos\"\n")
        .write(
            "etc/systemd/system/kubelet.service",
            """
            [Service]
            Environment="KUBELET_NODE_IP=0.0.0.0"
            EnvironmentFile=-/etc/kubernetes/kubelet-env
            ExecStart=/usr/bin/kubelet \\
                --node-labels=node-role.kubernetes.io/worker,${CUSTOM_KUBELET_LABELS} \\
                --node-ip=${KUBELET_NODE_IP} --cloud-provider=external \\
                --hostname-override=${KUBELET_NODE_NAME} \
            """
                + flags);
  }

  @Test
  void theCloudUnitGetsVariablesBesideTheOperatorsOwn() {
    install("--provider-id=${KUBELET_PROVIDERID}");
    host.write("etc/kubernetes/kubelet-env", "CUSTOM_KUBELET_LABELS=pool=a\n");
    agent("apply", "--node-label", "rack=r2", "--node-ip-cidr", "192.0.2.0/24").orThrow();
    assertThat(host.read(VARIABLES).lines().skip(1))
        .containsExactly(
            "KUBELET_NODE_NAME=server-1",
            "KUBELET_PROVIDERID=" + ID1,
            "KUBELET_NODE_IP=192.0.2.5",
            "KUBELET_NODE_IPS=192.0.2.5",
            "CUSTOM_KUBELET_LABELS=pool=a,rack=r2");
    assertThat(host.read("etc/systemd/system/kubelet.service.d/90-nameplate-env.conf"))
        .contains("EnvironmentFile=-/" + VARIABLES);
    assertThat(host.read("etc/kubernetes/kubelet-env")).isEqualTo("CUSTOM_KUBELET_LABELS=pool=a\n");
  }

  @Test
  void theAddressIsLeftToOpenShiftEvenBeforeItHasPickedOne() {
    install(CONFIG_DIR);
    host.write(
        "etc/systemd/system/kubelet-dependencies.target.requires/nodeip-configuration.service", "");
    String[] arguments = {"-o", "json", "--node-ip-cidr", "192.0.2.0/24"};
    assertThat(finding(agent("apply", arguments).json(), "setting-not-handed"))
        .contains("nodeip-configuration.service");
    assertThat(host.read(VARIABLES)).doesNotContain("KUBELET_NODE_IP");

    host.write(
        "etc/systemd/system/kubelet.service.d/20-nodenet.conf",
        "[Service]\nEnvironment=\"KUBELET_NODE_IP=198.51.100.7\"\n");

    assertThat(agent("apply", arguments).json().path("changes")).isEmpty();
  }

  @Test
  void theOnPremisesUnitGetsAKubeletDropIn() {
    install(CONFIG_DIR);
    host.write(
        "etc/kubernetes/kubelet.conf", "registerWithTaints: [{key: a, effect: NoSchedule}]\n");
    agent("apply", "--startup-taint").orThrow();
    Map<String, Object> dropIn = new Yaml().load(host.read(KUBELET_DROP_IN));
    assertThat(dropIn)
        .containsEntry("kind", "KubeletConfiguration")
        .containsEntry("providerID", ID1);
    assertThat((List<?>) dropIn.get("registerWithTaints")).hasSize(2);
    assertThat(agent("apply", "--startup-taint").stdout()).contains("nothing to change");
    agent("reset").orThrow();
    assertThat(file(KUBELET_DROP_IN)).doesNotExist();
    assertThat(file(VARIABLES)).doesNotExist();
  }

  @Test
  void anOlderOnPremisesUnitLeavesTheIdToTheController() {
    install("");
    assertThat(finding(agent("apply", "-o", "json").json(), "setting-not-handed"))
        .contains("providerID", "controller");
    assertThat(file(KUBELET_DROP_IN)).doesNotExist();
  }

  @Test
  void theIdentityOutlivesThePackageAndOpenShiftsScriptsFindAnEarlierWriter() {
    install(CONFIG_DIR);
    host.write(
            "etc/systemd/system/kubelet.service.d/20-node-env.conf",
            "[Service]\nEnvironmentFile=/etc/kubernetes/node.env\n")
        .write(
            "usr/lib/systemd/system/kubelet.service.d/90-nameplate.conf",
            Scratch.read(Path.of("systemd/kubelet.service.d/90-nameplate.conf")));
    agent("apply").orThrow();
    assertThat(host.read("etc/kubernetes/node.env")).contains("KUBELET_NODE_NAME=server-1\n");
    assertThat(host.read("etc/systemd/system/kubelet.service.d/90-nameplate-env.conf"))
        .contains("EnvironmentFile=-/etc/nameplate/kubelet.env");
  }

  @Test
  void aManagedFileIsNeverEdited() {
    install(CONFIG_DIR);
    host.write(
        "etc/machine-config-daemon/currentconfig",
        "{\"spec\": {\"config\": {\"storage\": {\"files\": [{\"path\": \"/"
            + VARIABLES
            + "\"}]}}}}");
    assertThat(refused(2, "--kubelet", "openshift"))
        .contains("machine-config operator manages", VARIABLES);
  }

  @Test
  void theCloudConfigBelongsInTheClustersConfigMap() {
    install(CONFIG_DIR);
    host.write(CLOUD_CONF, "theirs");
    String own = saved("own.conf", GOOD_CLOUD_CONF);
    assertThat(
            finding(
                agent("apply", "-o", "json", "--cloud-config-file", own).json(),
                "cloud-config-not-installed"))
        .contains("openshift-config/cloud-provider-config");
    assertThat(host.read(CLOUD_CONF)).isEqualTo("theirs");
    agent(
            "apply",
            "--cloud-config-file",
            own,
            "--cloud-config-dest",
            file("etc/other.conf").toString())
        .orThrow();
    assertThat(host.read("etc/other.conf")).isEqualTo(GOOD_CLOUD_CONF);
  }
}
