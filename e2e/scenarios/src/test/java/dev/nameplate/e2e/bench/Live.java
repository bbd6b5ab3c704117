package dev.nameplate.e2e.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.MachineApis;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The features that write to a cluster, and have no peer. */
final class Live {
  private static final String POLICIES = "/apis/nameplate.dev/v1alpha1/nodepolicies";
  private static final String CLUSTER_API = "/apis/cluster.x-k8s.io/v1beta2/namespaces/default/";
  private static final String POOL = "example.com/pool";
  private static final int POLICY_COUNT = 100;

  private final Settings settings;
  private final Report report;

  Live(Settings settings, Report report) {
    this.settings = settings;
    this.report = report;
  }

  void fix(int size) {
    try (Fleet fleet = Fleet.ofUnlinked(size)) {
      String kubeconfig = "--kubeconfig=" + fleet.contenderKubeconfig();
      String last = Workload.name(size - 1);
      fleet.reset();
      time("explain", size, Timed.cli(Workload.ROLE, "explain", last, kubeconfig));
      Trials.Run apply = Timed.cli(last, "fix", "--apply", kubeconfig);
      time(
          "fix --apply",
          size,
          () -> {
            fleet.reset();
            try (Arrivals labelled = Arrivals.ofLabel(fleet.api(), Workload.ROLE)) {
              Map<Measure, Double> figures = apply.measure();
              labelled.last(size, () -> "after fix --apply");
              return figures;
            }
          });
    }
  }

  /** From the edit until every Node has the new label. Each run adds another. */
  void machineSetEdit(int size) {
    try (Fleet fleet = Fleet.ofUnlinked(size);
        Arrivals labelled = Arrivals.ofLabel(fleet.api(), Workload.ROLE);
        Contender controller = Contender.nameplate(fleet.contenderKubeconfig(), Map.of())) {
      labelled.last(size, controller::endOfLog);
      labelled.close();
      AtomicInteger edits = new AtomicInteger();
      time(
          "A MachineSet edit reaches every Node",
          size,
          () -> {
            String label = "example.com/edit-" + edits.incrementAndGet();
            double cpuBefore = controller.usage().settled().cpu();
            try (Arrivals edited = Arrivals.ofLabel(fleet.api(), label)) {
              long start = System.nanoTime();
              fleet
                  .api()
                  .patch(
                      Workload.MACHINE_SETS + "/infra",
                      "{\"spec\":{\"template\":{\"spec\":{\"metadata\":{\"labels\":{\"%s\":\"yes\"}}}}}}"
                          .formatted(label));
              Map<Measure, Double> figures =
                  controller.after(Measure.seconds(start, edited.last(size, controller::endOfLog)));
              figures.merge(Measure.CPU, -cpuBefore, Double::sum);
              return figures;
            }
          });
    }
  }

  void policies(int size) {
    try (Fleet fleet = new Fleet().serving(POLICIES)) {
      Chart.installCrds(fleet.cluster());
      for (int i = 0; i < POLICY_COUNT; i++) {
        String match = String.format(Locale.ROOT, "{\"names\": [\"worker-*%02d\"]}", i);
        addPolicy(fleet, "pool-" + i, match);
      }
      Api.each(size, i -> fleet.addNode(i, Workload.node(i)));
      time(POLICY_COUNT + " policies label every Node", size, () -> untilPooled(fleet, size));
    }
  }

  /** The Nodes lack their providerID, and a policy brings a label that Cluster API would not. */
  void clusterApi(int size) {
    try (Fleet fleet = new Fleet().serving(POLICIES, CLUSTER_API + "machines")) {
      Chart.installCrds(fleet.cluster());
      MachineApis.install(fleet.cluster(), MachineApis.CLUSTER_API);
      addPolicy(fleet, "pool", "{\"machineSelector\": {\"matchLabels\": {\"pool\": \"infra\"}}}");
      Api.each(
          size,
          i -> {
            ObjectNode node = Workload.node(i);
            node.remove("spec");
            fleet.addNode(i, node);
            fleet.addWithStatus(CLUSTER_API + "machines", clusterApiMachine(i));
          });
      fleet.reset();
      time(
          "audit, Cluster API",
          size,
          Timed.cli("provider-id-missing", "audit", "--kubeconfig", fleet.contenderKubeconfig()));
      time("providerIDs and labels, Cluster API", size, () -> untilPooled(fleet, size));
    }
  }

  private void time(String work, int size, Trials.Run run) {
    report.time(work, size, Trials.ofOurs(run).repeat(settings.runs()));
  }

  private static Map<Measure, Double> untilPooled(Fleet fleet, int size) {
    fleet.reset();
    try (Arrivals labelled = Arrivals.ofLabel(fleet.api(), POOL);
        Contender controller = Contender.nameplate(fleet.contenderKubeconfig(), Map.of())) {
      return controller.after(controller.secondsUntil(labelled, size));
    }
  }

  private static void addPolicy(Fleet fleet, String name, String match) {
    fleet
        .api()
        .create(
            POLICIES,
            Api.parse(
                """
                {"apiVersion": "nameplate.dev/v1alpha1", "kind": "NodePolicy", "metadata": {"name": "%1$s"},
                 "spec": {"match": %2$s, "labels": {"%3$s": "%1$s"}}}
                """
                    .formatted(name, match, POOL)));
  }

  private static ObjectNode clusterApiMachine(int i) {
    return Api.parse(
        """
        {"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Machine",
         "metadata": {"name": "%1$s", "labels": {"cluster.x-k8s.io/cluster-name": "main", "pool": "infra"}},
         "spec": {"clusterName": "main", "providerID": "openstack:///%2$s", "bootstrap": {"dataSecretName": "%1$s"},
           "infrastructureRef": {"apiGroup": "infrastructure.cluster.x-k8s.io", "kind": "OpenStackMachine", "name": "%1$s"}},
         "status": {"phase": "Provisioned", "addresses": [{"type": "InternalIP", "address": "%3$s"}]}}
        """
            .formatted(Workload.name(i), Workload.instanceId(i), Workload.address(i)));
  }
}
