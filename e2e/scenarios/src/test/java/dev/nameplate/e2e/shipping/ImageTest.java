package dev.nameplate.e2e.shipping;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.ProcessCluster;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.TestCluster;
import dev.nameplate.testbed.kubelet.RealKubelet;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("dist")
class ImageTest {
  private static final Path IMAGE = Dist.file("*.image.tar");
  private static final String ROLE = "node-role.kubernetes.io/infra";

  @Test
  void itHoldsTheControllerItsLibrariesAndACaBundleAlone(@TempDir Path folder) throws IOException {
    Command.of("tar", "-xf", IMAGE).in(folder).run().orThrow();
    ObjectMapper json = new ObjectMapper();
    JsonNode manifest = json.readTree(folder.resolve("manifest.json").toFile()).get(0);
    JsonNode config = json.readTree(folder.resolve(manifest.get("Config").asText()).toFile());
    Result layer = Command.of("tar", "-tf", manifest.at("/Layers/0").asText()).in(folder).run();

    assertThat(config.at("/config/User").asText()).isEqualTo("65532");
    assertThat(layer.stdout().lines().filter(path -> !path.matches(".*(/|\\.so\\.\\d+)")))
        .containsExactlyInAnyOrder(
            "./nameplate-controller", "./etc/ssl/certs/ca-certificates.crt", "./licenses/LICENSE");
  }

  @Test
  void thePlainManifestAppliesToAnEmptyCluster() {
    try (TestCluster cluster = TestCluster.start()) {
      Result applied = cluster.kubectl("apply", "-f", Dist.file("nameplate-%s.yaml").toString());

      assertThat(applied.stderr()).isEmpty();
      assertThat(applied.stdout())
          .contains("nodepolicies.nameplate.dev created", "deployment.apps/nameplate created");
    }
  }

  @Test
  void helmInstallsUpgradesAndRemovesAPodThatLabelsItsNode(@TempDir Path root) {
    RealKubelet.assumeAvailable();
    try (ProcessCluster cluster = ProcessCluster.start();
        FakeOpenStack cloud = new FakeOpenStack();
        RealKubelet kubelet = new RealKubelet(cluster, root)) {
      cluster.startScheduler();
      kubelet
          .hostName("infra-0")
          .flags("--node-ip=" + kubelet.address(), "--cloud-provider=external")
          .image(IMAGE)
          .start()
          .register("infra-0");
      Path chart = Dist.file("nameplate-%s.tgz");
      int port = Scratch.freePort();
      helm(
          cluster,
          "install",
          Chart.RELEASE,
          chart,
          "--create-namespace",
          "--set=bootstrap=true,replicas=1,port=" + port,
          "--set=apiServer.host=127.0.0.1,apiServer.port="
              + URI.create(cluster.server()).getPort());
      cluster.apply(
          """
          apiVersion: nameplate.dev/v1alpha1
          kind: NodePolicy
          metadata: {name: infra}
          spec: {match: {names: ["infra-*"]}, labels: {%s: ""}}
          """
              .formatted(ROLE));
      var node = cluster.client().nodes().withName("infra-0");
      kubelet.waitUntil("labelled", () -> node.get().getMetadata().getLabels().containsKey(ROLE));
      assertThat(heapLimitMiB(port)).isBetween(192.0, 384.0);

      String file = "--from-file=cloud.conf=" + cloud.cloudConf();
      cluster
          .kubectl("create", "secret", "generic", "cloud", "-n", Chart.NAMESPACE, file)
          .orThrow();
      helm(
          cluster,
          "upgrade",
          Chart.RELEASE,
          chart,
          "--reuse-values",
          "--set=resources.limits.memory=160Mi,cloudConfig.secretName=cloud");
      assertThat(heapLimitMiB(port)).isBetween(80.0, 160.0);
      kubelet.waitUntil("logged in with the Secret's file", () -> cloud.lastLogin() != null);

      helm(cluster, "uninstall", Chart.RELEASE);
      kubelet.waitUntil(
          "empty", () -> cluster.client().pods().inAnyNamespace().list().getItems().isEmpty());
      assertThat(node.get().getMetadata().getLabels()).containsKey(ROLE);
    }
  }

  private static double heapLimitMiB(int port) {
    String metrics =
        given().accept("text/plain").get("http://127.0.0.1:" + port + "/q/metrics").asString();
    return metrics
        .lines()
        .filter(line -> line.startsWith("nameplate_heap_limit_bytes"))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))) / (1 << 20))
        .sum();
  }

  private static void helm(TestCluster cluster, Object... arguments) {
    Result result =
        Command.of(Checkout.tool("helm"))
            .arguments(List.of(arguments))
            .arguments(
                List.of(
                    "--wait",
                    "--timeout=4m",
                    "-n",
                    Chart.NAMESPACE,
                    "--kubeconfig",
                    cluster.kubeconfig()))
            .run();
    assertThat(result.status())
        .withFailMessage(() -> result.stderr() + cluster.kubectl("describe", "pods", "-A").stdout())
        .isZero();
  }
}
