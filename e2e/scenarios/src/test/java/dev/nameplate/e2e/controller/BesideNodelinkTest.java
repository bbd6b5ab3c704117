package dev.nameplate.e2e.controller;

import static dev.nameplate.e2e.objects.Parts.address;
import static dev.nameplate.e2e.objects.Parts.declares;
import static dev.nameplate.e2e.objects.Parts.ip;
import static dev.nameplate.e2e.objects.Parts.onOpenStack;
import static dev.nameplate.e2e.objects.Parts.ownedBy;
import static dev.nameplate.e2e.objects.Parts.systemUuid;
import static dev.nameplate.e2e.objects.Parts.taint;
import static dev.nameplate.e2e.objects.Parts.template;
import static dev.nameplate.e2e.objects.Parts.uuid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.e2e.objects.Api;
import dev.nameplate.e2e.objects.Item;
import dev.nameplate.e2e.objects.Parts;
import dev.nameplate.e2e.objects.Type;
import dev.nameplate.e2e.objects.Waiting;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.ControllerProcess;
import dev.nameplate.testbed.Daemon;
import dev.nameplate.testbed.MachineApis;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(
    named = "NODELINK",
    matches = ".+",
    disabledReason = "NODELINK names no binary of OpenShift's nodelink-controller")
class BesideNodelinkTest {
  @Test
  void theTwoSettleAndThenWriteNothing(@TempDir Path folder) {
    try (TestCluster cluster = TestCluster.start()) {
      Api api = Api.of(cluster);
      MachineApis.install(cluster, MachineApis.OPENSHIFT);
      String[] declared = {
        declares("pool", "a"), declares("old", "1"), taint("old", "1", "NoSchedule")
      };
      Item set =
          api.create(
              Type.MACHINE_SET,
              "workers",
              Stream.of(declared).map(Parts::template).toArray(String[]::new));
      Supplier<List<Integer>> writes =
          () -> List.of(cluster.changesBy(Chart.USER).size(), cluster.changesBy("nodelink").size());

      try (Daemon nodelink =
              Command.of(
                      System.getenv("NODELINK"),
                      "-namespace",
                      Type.MACHINE_API,
                      "-leader-elect=false")
                  .environment(
                      Map.of(
                          "KUBECONFIG",
                          cluster.kubeconfigFor("nodelink", "system:masters").toString()))
                  .start(folder.resolve("log"));
          ControllerProcess controller =
              Programs.controller(Chart.serviceAccountKubeconfig(cluster)).waitReady()) {
        List<Item> nodes = new ArrayList<>();
        for (int index = 0; index < 20; index++) {
          String name = "w-" + index;
          String address = ip("192.0.2." + index);
          Item machine =
              api.machine(
                  name,
                  ownedBy(set),
                  onOpenStack(name),
                  address,
                  declared[0],
                  declared[1],
                  declared[2]);
          // nodelink finds the first sort by ID, the second by address, and the third not at all.
          nodes.add(
              api.node(
                  name,
                  List.of(onOpenStack(name), address, systemUuid(uuid(name))).get(index % 3)));
          machine.awaitNodeRef(nodes.get(index));
        }
        Waiting.steady(Duration.ofSeconds(3), writes);

        set.patch(
            template(declares("pool", "b")),
            template(declares("old", null)),
            template(taint("new", "1", "NoSchedule")));
        nodes.forEach(node -> node.awaitLabel("pool", "b"));
        List<Integer> settled = Waiting.steady(Duration.ofSeconds(5), writes);
        nodes.forEach(node -> node.patchStatus("status: {nodeInfo: {bootID: heartbeat}}"));

        assertThat(Waiting.steady(Duration.ofSeconds(5), writes).get(0)).isEqualTo(settled.get(0));
        assertThat(settled.get(1)).as("nodelink took part").isPositive();
        assertThat(nodelink.isAlive() && controller.isAlive()).isTrue();
        for (Item node : nodes) {
          assertThat(node.labels()).as(node.name()).isEqualTo(Map.of("pool", "b"));
          assertThat(node.taints()).containsExactly("new=1:NoSchedule");
        }
      }
    }
  }
}
