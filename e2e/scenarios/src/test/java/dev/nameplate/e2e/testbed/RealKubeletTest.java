package dev.nameplate.e2e.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.ProcessCluster;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.TestCluster;
import dev.nameplate.testbed.kubelet.RealKubelet;
import io.fabric8.kubernetes.api.model.Node;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("kubelet")
class RealKubeletTest {
  @Test
  void startsFromTheHostsFilesRunsAPodAndSurvivesAReboot(@TempDir Path root) {
    RealKubelet.assumeAvailable();
    Scratch.write(
        root.resolve("etc/default/kubelet"),
        "KUBELET_EXTRA_ARGS=\"--hostname-override=chosen --provider-id=test:///1\"\n");
    try (TestCluster cluster = ProcessCluster.start();
        RealKubelet kubelet = new RealKubelet(cluster, root)) {
      Node node =
          kubelet
              .hostName("other")
              .flags("--node-ip=" + kubelet.address())
              .start()
              .register("chosen");
      assertThat(node.getSpec().getProviderID()).isEqualTo("test:///1");

      cluster.apply(
          """
          apiVersion: v1
          kind: Pod
          metadata: {name: hello}
          spec:
            nodeName: chosen
            hostNetwork: true
            containers: [{name: main, image: "%s", command: [sh, -c, "echo hello; sleep 1000"]}]
          """
              .formatted(RealKubelet.SHELL_IMAGE));
      kubelet.waitUntil(
          "serving logs",
          () -> {
            kubelet.approvePendingRequests();
            return cluster.kubectl("logs", "hello").stdout().equals("hello\n");
          });

      var pod = cluster.client().pods().withName("hello");
      kubelet
          .restart()
          .waitUntil(
              "running the pod again",
              () -> pod.get().getStatus().getContainerStatuses().get(0).getRestartCount() > 0);
    }
  }
}
