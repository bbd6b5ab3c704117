package dev.nameplate.cli.input;

import dev.nameplate.core.audit.Audit;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.finding.NotChecked;
import dev.nameplate.core.plan.PlanOptions;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * A cluster as it was read.
 *
 * @param time when it was so
 * @param origin the server or files, for a report's heading
 * @param skipped what was passed over in reading it, beyond whole kinds
 */
public record Subject(
    Cluster cluster, Instant time, String origin, List<NotChecked> skipped, String instanceMarker) {
  public Audit audit(PlanOptions options) {
    return Audit.of(cluster, time, options, instanceMarker);
  }

  public List<NotChecked> notChecked(Audit audit) {
    return Stream.concat(audit.notChecked().stream(), skipped.stream()).toList();
  }

  public boolean hasNodes() {
    return cluster.count(Kind.NODE) > 0;
  }
}
