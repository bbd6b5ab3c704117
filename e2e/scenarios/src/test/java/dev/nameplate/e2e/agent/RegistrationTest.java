package dev.nameplate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Daemon;
import dev.nameplate.testbed.ProcessCluster;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.TestCluster;
import dev.nameplate.testbed.kubelet.RealKubelet;
import dev.nameplate.testbed.metadata.Documents;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.metadata.FakeMetadata;
import dev.nameplate.testbed.metadata.Reply;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Taint;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real kubelet, started with exactly what the agent wrote. */
@Tag("kubelet")
class RegistrationTest {
  private static TestCluster cluster;

  @TempDir Path root;

  @BeforeAll
  static void start() {
    RealKubelet.assumeAvailable();
    cluster = ProcessCluster.start();
  }

  @AfterAll
  static void stop() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void aRenamedServerRegistersUnderTheExplicitNameWithTheUuid() {
    try (Guest guest = Guest.in(root);
        RealKubelet kubelet = new RealKubelet(cluster, root)) {
      guest
          .metadata()
          .serve(
              FakeMetadata.OPENSTACK_DOCUMENT,
              Documents.nova(Guest.U1, "renamed")
                  .put("availability_zone", "Hall \"B\"\n--v=$(id)")
                  .toString());
      guest
          .host()
          .write(
              Guest.EXTRA_ARGS,
              "\uFEFFKUBELET_EXTRA_ARGS='--node-labels=pool=a"
                  + " --register-with-taints=mine:NoSchedule --max-pods=50' # why\r\n");
      guest.metadata().serve("/latest/meta-data/local-ipv4", kubelet.address());

      Result result =
          guest.apply(
              "--node-name=chosen",
              "--startup-taint",
              "--node-ip-cidr=" + kubelet.address(),
              "--node-label=node-role.kubernetes.io/infra=,rack=r2");
      Node node = kubelet.hostName("renamed.openstacklocal").start().register("chosen");

      assertThat(result.stdout()).contains("label-needs-controller");
      assertThat(node.getSpec().getProviderID()).isEqualTo(Guest.ID1);
      assertThat(node.getMetadata().getLabels())
          .containsEntry("pool", "a")
          .containsEntry("rack", "r2")
          .containsEntry("topology.kubernetes.io/zone", "Hall-B---v-id");
      assertThat(node.getSpec().getTaints())
          .extracting(Taint::getKey)
          .contains("mine", "startup-taint.cluster-autoscaler.kubernetes.io/nameplate");
      assertThat(node.getStatus().getCapacity().get("pods").getAmount()).isEqualTo("50");
      assertThat(node.getStatus().getAddresses().get(0).getAddress()).isEqualTo(kubelet.address());
    }
  }

  @Test
  void kubeletReadsTheDropInThatOpenShiftGets() {
    try (Guest guest = Guest.in(root);
        RealKubelet kubelet = new RealKubelet(cluster, root)) {
      guest.apply("--kubelet=openshift", "--startup-taint").orThrow();
      Node node =
          kubelet
              .hostName("server-1")
              .flags("--config-dir=/etc/openshift/kubelet.conf.d", "--node-ip=" + kubelet.address())
              .start()
              .register("server-1");
      assertThat(node.getSpec().getProviderID()).isEqualTo(Guest.ID1);
      assertThat(node.getSpec().getTaints())
          .extracting(Taint::getKey)
          .contains("startup-taint.cluster-autoscaler.kubernetes.io/nameplate");
    }
  }

  @Test
  void aNodeThatKubeadmJoinedKeepsItsIdentityAndItsCloneIsHeldBack(@TempDir Path copy) {
    try (Guest guest = Guest.in(root);
        RealKubelet kubelet = new RealKubelet(cluster, root).hostName("host-1")) {
      kubelet.flags("--node-ip=" + kubelet.address());
      try (Daemon join = KubeadmJoin.start(cluster, root, "host-1", "joined")) {
        // What the unit does when kubeadm restarts kubelet.
        join.waitUntil("starting kubelet", () -> Files.exists(root.resolve(KubeadmJoin.RESTARTED)));
        guest.apply().orThrow();
        assertThat(kubelet.start().register("joined").getSpec().getProviderID())
            .isEqualTo(Guest.ID1);
        assertThat(join.waitForExit(Duration.ofMinutes(5))).as(join.log()).isZero();
        assertThat(join.log()).contains("This node has joined the cluster");
      }

      kubelet.close();
      Command.of("cp", "-a", root + "/.", copy).run().orThrow();
      // With the Node and kubeadm's own flags gone, only the agent can bring the identity back.
      cluster.client().nodes().withName("joined").delete();
      guest
          .host()
          .hostName("localhost")
          .write("var/lib/kubelet/kubeadm-flags.env", "")
          .write(Guest.EXTRA_ARGS, "");
      guest.metadata().failWith(Reply.status(503));
      assertThat(guest.apply("--timeout=1s").status()).isEqualTo(1);
      assertThat(kubelet.hostName("localhost").start().register("joined").getSpec().getProviderID())
          .isEqualTo(Guest.ID1);

      Guest clone =
          new Guest(
              new FakeHost(copy).openStack(Guest.U2),
              guest.metadata().recover().openStack(Guest.U2, "server-2"));
      Result held = clone.apply();
      assertThat(held.status()).isEqualTo(3);
      assertThat(clone.host().read("var/lib/nameplate/state/held")).contains(Guest.U1, Guest.U2);
    }
  }
}
