package dev.nameplate.e2e.controller;

import dev.nameplate.e2e.objects.Api;
import dev.nameplate.e2e.objects.Item;
import dev.nameplate.e2e.objects.Parts;
import dev.nameplate.e2e.objects.Waiting;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.ControllerProcess;
import dev.nameplate.testbed.MachineApis;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.TestCluster;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One cluster with every API, and one controller with default settings and the chart's rights, for
 * the scenarios that need neither to themselves. Each uses names of its own.
 */
final class Stage {
  static final TestCluster CLUSTER = TestCluster.start();
  static final Api API = Api.of(CLUSTER);
  static final ControllerProcess CONTROLLER = start();

  private static final AtomicInteger MARKERS = new AtomicInteger();

  private Stage() {}

  private static ControllerProcess start() {
    MachineApis.install(
        CLUSTER,
        MachineApis.OPENSHIFT,
        MachineApis.METAL3,
        MachineApis.MACHINE_CONFIG,
        MachineApis.CLUSTER_API,
        MachineApis.CLUSTER_API_METAL3);
    Chart.installCrds(CLUSTER);
    return Programs.controller(
            Chart.serviceAccountKubeconfig(CLUSTER), Map.of("NAMEPLATE_DISRUPTION_PAUSE", "1s"))
        .waitReady();
  }

  /**
   * Returns once the controller has dealt with all that came before, so that a test can say what it
   * did not do.
   */
  static void settle() {
    String name = "marker-" + MARKERS.incrementAndGet();
    Item node = API.node(name, Parts.onOpenStack(name));
    API.machine(name, Parts.onOpenStack(name)).awaitNodeRef(node);
    Waiting.steady(Duration.ofMillis(600), () -> CLUSTER.changesBy(Chart.USER).size());
  }

  /** How many write requests the controller has sent for the object. */
  static long writesTo(Item item) {
    return CLUSTER.changesBy(Chart.USER).stream()
        .filter(
            write ->
                write.uri().startsWith(item.path() + "?")
                    || write.uri().startsWith(item.path() + "/"))
        .count();
  }
}
