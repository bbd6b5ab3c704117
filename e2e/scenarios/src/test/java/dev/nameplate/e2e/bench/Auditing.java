package dev.nameplate.e2e.bench;

import dev.nameplate.testbed.Checkout;
import java.nio.file.Path;

/** A live audit, beside the two ways in which operators read the same objects with kubectl. */
final class Auditing {
  private static final String TABLE = "kubectl get nodes,machines -A";
  private static final String JSON = "the same with -o json";

  private Auditing() {}

  static void run(Settings settings, Report report) {
    int size = settings.nodes();
    Trials trials;
    try (Fleet fleet = Fleet.ofUnlinked(size)) {
      // The last Node stays unlinked, and the audit must name it.
      fleet.link(fleet.api(), size - 1);
      fleet.reset();
      String last = Workload.name(size - 1);
      Path kubectl = Checkout.tool("kubectl");
      String kubeconfig = "--kubeconfig=" + fleet.contenderKubeconfig();
      trials =
          Trials.ofOurs(Timed.cli(last, "audit", kubeconfig))
              .add(TABLE, Timed.command(last, kubectl, kubeconfig, "get", "nodes,machines", "-A"))
              .add(
                  JSON,
                  Timed.command(last, kubectl, kubeconfig, "get", "nodes,machines", "-A", "-ojson"))
              .warmUp()
              .repeat(settings.runs());
    }
    String work = "Audit " + Report.count(size) + " Nodes and their Machines";
    report.compare(work, trials, Measure.TIME, TABLE, 1);
    report.compare(work, trials, Measure.PEAK, TABLE, 0.6);
    report.compare(work, trials, Measure.TIME, JSON, 0.25);
  }
}
