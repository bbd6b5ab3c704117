package dev.nameplate.cli.audit;

import dev.nameplate.cli.input.Subject;
import dev.nameplate.cli.output.Lines;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.NotChecked;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.process.ExitStatus;
import java.util.ArrayList;
import java.util.List;

/** One sentence on what was looked at and what was found. */
final class Summary {
  private Summary() {}

  static String of(Subject subject, List<Finding> findings, List<NotChecked> notChecked) {
    Cluster cluster = subject.cluster();
    List<String> counts = new ArrayList<>();
    for (Severity severity : Severity.values()) {
      long count = findings.stream().filter(finding -> finding.severity() == severity).count();
      if (count > 0) {
        counts.add(Lines.count(count, severity == Severity.INFO ? "note" : severity.id()));
      }
    }
    if (ExitStatus.of(findings) == ExitStatus.OK) {
      counts.add(0, notChecked.isEmpty() ? "no problems found" : "no problems in what was checked");
    }
    int machines = cluster.count(Kind.MACHINE) + cluster.count(Kind.CAPI_MACHINE);
    long joining =
        cluster.all(Kind.NODE, Node.class).stream()
            .filter(node -> node.isJoining(subject.time()))
            .count();
    return Lines.count(cluster.count(Kind.NODE), "Node")
        + (joining == 0 ? "" : " (" + joining + " still joining, so not judged yet)")
        + (machines == 0 ? "" : " and " + Lines.count(machines, "Machine"))
        + ": "
        + String.join(", ", counts)
        + ".";
  }
}
