package dev.nameplate.e2e.bench;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.testbed.MachineApis;
import dev.nameplate.testbed.ProcessCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A real control plane, filled with the {@link Workload}, that every run finds as it was. */
final class Fleet implements AutoCloseable {
  /** Every contender is this user, in a group that the API server does not throttle. */
  static final String CONTENDER = "contender";

  private final ProcessCluster cluster = ProcessCluster.start();
  private final Api api = new Api(cluster.kubeconfig());
  private final Map<Integer, String> nodeUids = new ConcurrentHashMap<>();
  private final List<String> collections = new ArrayList<>(List.of(Workload.NODES));
  private String machineSetUid;
  private boolean saved;

  /** With the OpenShift Machine API, and a MachineSet that has no Machines yet. */
  static Fleet ofOpenShift() {
    Fleet fleet = new Fleet().serving(Workload.MACHINES, Workload.MACHINE_SETS);
    MachineApis.install(fleet.cluster, MachineApis.OPENSHIFT);
    fleet.cluster.kubectl("create", "namespace", Workload.NAMESPACE).orThrow();
    fleet.machineSetUid = fleet.api.create(Workload.MACHINE_SETS, Workload.machineSet());
    return fleet;
  }

  /** Nodes and their Machines, with equal providerIDs and not yet linked. */
  static Fleet ofUnlinked(int size) {
    Fleet fleet = ofOpenShift();
    Api.each(size, fleet::addMachine);
    Api.each(size, i -> fleet.addNode(i, Workload.node(i)));
    return fleet;
  }

  ProcessCluster cluster() {
    return cluster;
  }

  Api api() {
    return api;
  }

  Path contenderKubeconfig() {
    return cluster.kubeconfigFor(CONTENDER, "system:masters");
  }

  /** Collections whose caches the API server must have filled before a run starts. */
  Fleet serving(String... more) {
    collections.addAll(List.of(more));
    return this;
  }

  void addNode(int i, ObjectNode node) {
    nodeUids.put(i, api.create(Workload.NODES, node));
  }

  void addMachine(int i) {
    addWithStatus(Workload.MACHINES, Workload.machine(i, machineSetUid));
  }

  void addWithStatus(String collection, ObjectNode object) {
    api.create(collection, object);
    api.patch(
        collection + "/" + object.at("/metadata/name").asText() + "/status",
        "{\"status\":" + object.get("status") + "}");
  }

  /** The least that linking takes: two patches a node, with nothing read. */
  void link(Api through, int count) {
    Api.each(
        count,
        i -> {
          through.patch(Workload.NODES + "/" + Workload.name(i), Workload.nodePatch(i));
          through.patch(
              Workload.MACHINES + "/" + Workload.name(i) + "/status",
              Workload.machinePatch(i, nodeUids.get(i)));
        });
  }

  /** The first call fixes the state, and each later one goes back to it. */
  void reset() {
    if (saved) {
      cluster.restore();
    } else {
      cluster.snapshot();
      saved = true;
    }
    for (String collection : collections) {
      // A list from the cache is refused until the cache is full.
      await()
          .pollDelay(Duration.ZERO)
          .atMost(Duration.ofMinutes(5))
          .ignoreExceptions()
          .until(
              () ->
                  cluster.client().raw(collection + "?resourceVersion=0&labelSelector=none")
                      != null);
    }
    new Usage(cluster.apiServerPid()).settled();
  }

  @Override
  public void close() {
    cluster.close();
  }
}
