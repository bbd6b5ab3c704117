package dev.nameplate.e2e.testbed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nameplate.testbed.MachineApis;
import dev.nameplate.testbed.TestCluster;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import org.junit.jupiter.api.Test;

class TestClusterTest {
  private final TestCluster cluster = TestCluster.shared();

  @Test
  void aNodeWritesOnlyItselfAndEveryAttemptIsCounted() {
    KubernetesClient node = cluster.clientFor("system:node:bed-1", "system:nodes");
    assertThat(cluster.writesBy("system:node:bed-1")).isEmpty();

    var own = new NodeBuilder().withNewMetadata().withName("bed-1").endMetadata().build();
    var other = new NodeBuilder().withNewMetadata().withName("bed-2").endMetadata().build();
    node.resource(own).create();
    cluster.client().resource(own).delete();
    assertThatThrownBy(() -> node.resource(other).create()).hasMessageContaining("not allowed");

    assertThat(cluster.changesBy("system:node:bed-1"))
        .extracting(TestCluster.Write::resource)
        .containsExactly("nodes", "nodes");
  }

  @Test
  void serviceAccountsAndBootstrapTokensHaveOnlyTheirOwnRights() {
    String account = "--kubeconfig=" + cluster.serviceAccountKubeconfig("bed", "reader");
    String bootstrap = "--kubeconfig=" + cluster.bootstrapKubeconfig();

    assertThat(cluster.kubectl(account, "get", "nodes").stderr())
        .contains("system:serviceaccount:bed:reader", "forbidden");
    assertThat(cluster.kubectl(bootstrap, "auth", "can-i", "create", "csr").stdout())
        .isEqualTo("yes\n");
  }

  @Test
  void machineApisComeAndGo() {
    MachineApis[] apis = {MachineApis.CLUSTER_API_METAL3_V1BETA1};
    String machines = "/apis/infrastructure.cluster.x-k8s.io/v1beta1/metal3machines";
    MachineApis.remove(cluster, apis);

    MachineApis.install(cluster, apis);
    assertThat(cluster.client().raw(machines)).contains("Metal3MachineList");
    MachineApis.remove(cluster, apis);
    assertThat(cluster.client().raw(machines)).isNull();
  }
}
