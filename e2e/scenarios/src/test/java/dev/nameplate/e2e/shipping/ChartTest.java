package dev.nameplate.e2e.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.cluster.Resource;
import dev.nameplate.core.node.Taint;
import dev.nameplate.process.Version;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.TestCluster;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartTest {
  private static final KubernetesSerialization YAML = new KubernetesSerialization();
  private static final String EVERY_FEATURE =
      "initializeNodes=true,csr.approve=true,cloudConfig.secretName=cloud,"
          + "managementKubeconfig.secretName=management";
  private static final String NOT_READY = "node.kubernetes.io/not-ready";

  @Test
  void byDefaultItWritesOnlyNodesMachinesAndItsOwnObjects() {
    assertThat(writes(clusterRights()))
        .containsExactlyInAnyOrder(
            "patch nodes",
            "patch machines.machine.openshift.io",
            "patch machines/status.machine.openshift.io",
            "patch machinesets.machine.openshift.io",
            "patch nodepolicies/status.nameplate.dev",
            "create events",
            "patch events");
  }

  @Test
  void eachOptionalFeatureBringsItsOwnRights() {
    assertThat(gainedBy("initializeNodes=true"))
        .containsExactlyInAnyOrder(
            "patch nodes/status",
            "get leases.coordination.k8s.io",
            "list leases.coordination.k8s.io",
            "watch leases.coordination.k8s.io");
    assertThat(gainedBy("csr.approve=true"))
        .allMatch(right -> right.endsWith(".certificates.k8s.io"))
        .contains("approve signers.certificates.k8s.io");
  }

  @Test
  void anObserverMayWriteOnlyEvents() {
    assertThat(writes(clusterRights("mode=observe", EVERY_FEATURE)))
        .containsExactlyInAnyOrder("create events", "patch events");
    assertThat(writes(rights(rendered(Role.class, "mode=observe").getRules()))).isEmpty();
  }

  @Test
  void withEveryFeatureItReadsAllThatTheRulesNeedAndNeverDeletesOrSeesASecret() {
    Set<String> rights = clusterRights(EVERY_FEATURE);
    assertThat(rights).noneMatch(right -> right.endsWith(" configmaps"));
    rights.addAll(rights(rendered(Role.class, EVERY_FEATURE).getRules()));

    assertThat(rights).noneMatch(right -> right.matches(".*(\\*|delete|secrets).*"));
    // Only the CLI reads pods.
    for (Resource resource : EnumSet.complementOf(EnumSet.of(Resource.PODS))) {
      assertThat(rights).contains("list " + resource, "watch " + resource);
    }
  }

  @Test
  void theRestrictedPodSecurityLevelAdmitsTheDefaultPodButNotTheBootstrapOne() {
    TestCluster cluster = TestCluster.shared();
    cluster.serviceAccountKubeconfig("restricted", Chart.RELEASE);
    cluster
        .kubectl(
            "label", "namespace", "restricted", "pod-security.kubernetes.io/enforce=restricted")
        .orThrow();

    assertThat(tryPod(cluster, pod(EVERY_FEATURE)).stderr()).isEmpty();
    assertThat(tryPod(cluster, pod("bootstrap=true")).stderr()).contains("hostNetwork=true");
  }

  @Test
  void theDefaultPodRunsOnNodesThatWaitForIt() {
    PodSpec pod = pod();
    Container container = pod.getContainers().get(0);

    assertThat(pod.getTolerations())
        .extracting(Toleration::getKey)
        .contains("node.cloudprovider.kubernetes.io/uninitialized", Taint.STARTUP.key())
        .doesNotContain(NOT_READY);
    // OpenShift's restricted SCC refuses a fixed user or group.
    assertThat(YAML.asYaml(pod)).doesNotContain("runAsUser", "runAsGroup", "fsGroup");
    assertThat(container.getSecurityContext().getReadOnlyRootFilesystem()).isTrue();
    assertThat(container.getImage()).endsWith(":" + Version.CURRENT);
  }

  @Test
  void bootstrapNeedsNoPodNetwork() {
    PodSpec pod = pod("bootstrap=true,apiServer.host=192.0.2.1");

    assertThat(pod.getHostNetwork()).isTrue();
    assertThat(pod.getTolerations()).extracting(Toleration::getKey).contains(NOT_READY);
    assertThat(
            pod.getAffinity()
                .getPodAntiAffinity()
                .getRequiredDuringSchedulingIgnoredDuringExecution())
        .hasSize(1);
    assertThat(variables(pod))
        .containsEntry("KUBERNETES_SERVICE_HOST", "192.0.2.1")
        .containsEntry("KUBERNETES_SERVICE_PORT", "6443");
  }

  @Test
  void valuesBecomeSettingsAsTheyWereTyped() {
    assertThat(
            variables(
                pod(EVERY_FEATURE, "csr.instanceMetadata=a: \"$(HOME)\" #b", "disruption.nodes=5")))
        .containsEntry("NAMEPLATE_CLOUD_CONFIG", "/etc/nameplate/cloud-config/cloud.conf")
        .containsEntry(
            "NAMEPLATE_MANAGEMENT_KUBECONFIG", "/etc/nameplate/management-kubeconfig/kubeconfig")
        .containsEntry("NAMEPLATE_INITIALIZE_NODES", "true")
        .containsEntry("NAMEPLATE_CSR_APPROVE", "true")
        .containsEntry("NAMEPLATE_DISRUPTION_NODES", "5")
        // Kubelet turns $$ into $, and would otherwise expand the variable.
        .containsEntry("NAMEPLATE_CSR_INSTANCE_METADATA", "a: \"$$(HOME)\" #b");
  }

  @ParameterizedTest
  @CsvSource({
    "initialize-nodes=true, initialize-nodes",
    "mode=observer, mode",
    "apiServer.host=https://api.example.com, host",
    "apiServer.host=192.0.2.1:6443, host"
  })
  void aMistypedValueIsRefusedByName(String value, String named) {
    Result result = Chart.template(value).run();

    assertThat(result.status()).isNotZero();
    assertThat(result.stderr()).contains(named);
  }

  @Test
  void monitoringComesOnlyWhenAskedFor() {
    assertThat(render())
        .extracting(HasMetadata::getKind)
        .doesNotContain("ServiceMonitor", "PrometheusRule");
    assertThat(render("serviceMonitor.enabled=true,alerts.enabled=true"))
        .extracting(HasMetadata::getKind)
        .contains("Service", "ServiceMonitor", "PrometheusRule");
  }

  private static Result tryPod(TestCluster cluster, PodSpec spec) {
    String pod =
        YAML.asJson(
            new PodBuilder().withNewMetadata().withName("p").endMetadata().withSpec(spec).build());
    Path file = Scratch.write(Scratch.folder("pod").resolve("pod.json"), pod);
    return cluster.kubectl(
        "create",
        "-n",
        "restricted",
        "--dry-run=server",
        "--validate=false",
        "-f",
        file.toString());
  }

  private static Map<String, String> variables(PodSpec pod) {
    return pod.getContainers().get(0).getEnv().stream()
        .filter(variable -> variable.getValue() != null)
        .collect(Collectors.toMap(EnvVar::getName, EnvVar::getValue));
  }

  private static Set<String> gainedBy(String value) {
    Set<String> gained = clusterRights(value);
    gained.removeAll(clusterRights());
    return gained;
  }

  private static List<String> writes(Set<String> rights) {
    return rights.stream().filter(right -> !right.matches("(get|list|watch) .*")).toList();
  }

  private static Set<String> clusterRights(String... values) {
    return rights(rendered(ClusterRole.class, values).getRules());
  }

  private static Set<String> rights(List<PolicyRule> rules) {
    Set<String> rights = new HashSet<>();
    for (PolicyRule rule : rules) {
      for (String group : rule.getApiGroups()) {
        for (String resource : rule.getResources()) {
          rule.getVerbs()
              .forEach(
                  verb -> rights.add(verb + " " + resource + (group.isEmpty() ? "" : "." + group)));
        }
      }
    }
    return rights;
  }

  private static PodSpec pod(String... values) {
    return rendered(Deployment.class, values).getSpec().getTemplate().getSpec();
  }

  private static <T> T rendered(Class<T> kind, String... values) {
    return render(values).stream()
        .filter(kind::isInstance)
        .map(kind::cast)
        .findFirst()
        .orElseThrow();
  }

  private static List<HasMetadata> render(String... values) {
    return YAML.unmarshal(Chart.template(values).run().orThrow().stdout());
  }
}
