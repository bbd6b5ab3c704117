package dev.nameplate.controller.report;

import static java.util.Objects.requireNonNullElse;

import dev.nameplate.core.audit.ClusterChecks;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is wrong now, shown as Events and metrics. */
public final class FindingBoard {
  private static final Duration PUBLISH_PAUSE = Duration.ofSeconds(1);

  /** The cluster-wide checks read every Node, so a large cluster gets them less often. */
  private static final Duration CHECK_PAUSE_PER_NODE = Duration.ofMillis(3);

  private static final Duration CHECK_DELAY_PER_NODE_WHEN_BUSY = Duration.ofMillis(12);

  private final Map<ObjectId, List<Finding>> bySubject = new HashMap<>();
  private final Cluster cluster;
  private final Metrics metrics;
  private final Events events;
  private List<Finding> clusterWide = List.of();
  private boolean unpublished;
  private Instant nextPublish = Instant.MIN;
  private Instant earliestCheck = Instant.now();
  private @Nullable Instant checkDue = earliestCheck;

  public FindingBoard(Cluster cluster, Metrics metrics, Events events) {
    this.cluster = cluster;
    this.metrics = metrics;
    this.events = events;
  }

  public void set(ObjectId subject, List<Finding> findings) {
    List<Finding> before =
        findings.isEmpty() ? bySubject.remove(subject) : bySubject.put(subject, findings);
    unpublished |= !findings.equals(requireNonNullElse(before, List.of()));
  }

  public void clusterChanged(Instant now) {
    if (checkDue == null) {
      checkDue = now.isAfter(earliestCheck) ? now : earliestCheck;
    }
  }

  /** Events expire, so those that still hold are offered again. */
  public void remind() {
    unpublished = true;
  }

  /**
   * @param busy whether other work waits; the cluster-wide checks give way to it, for a while
   */
  public void publish(Instant now, BooleanSupplier busy) {
    if (now.isBefore(nextPublish)) {
      return;
    }
    nextPublish = now.plus(PUBLISH_PAUSE);
    if (checkDue != null && !now.isBefore(checkDue)) {
      boolean overdue = now.isAfter(checkDue.plus(forAllNodes(CHECK_DELAY_PER_NODE_WHEN_BUSY)));
      ClusterChecks.unless(overdue ? () -> false : busy, cluster, now)
          .ifPresent(found -> checked(found, now));
    }
    if (unpublished) {
      unpublished = false;
      show(now);
    }
  }

  private void checked(List<Finding> all, Instant now) {
    checkDue = null;
    earliestCheck = now.plus(forAllNodes(CHECK_PAUSE_PER_NODE));
    List<Finding> found = all.stream().filter(finding -> !isExplainedByPlan(finding)).toList();
    unpublished |= !found.equals(clusterWide);
    clusterWide = found;
  }

  private Duration forAllNodes(Duration each) {
    return each.multipliedBy(cluster.count(Kind.NODE));
  }

  /** When we stand in for the cloud controller, our own reason is the one that counts. */
  private boolean isExplainedByPlan(Finding finding) {
    return finding.code() == ClusterCode.NODE_UNINITIALIZED
        && named(finding.objects().get(0))
            .flatMap(id -> bySubject.getOrDefault(id, List.of()).stream())
            .anyMatch(planned -> planned.code() == finding.code());
  }

  private void show(Instant now) {
    Map<Metrics.Sort, Integer> counts = new HashMap<>();
    Stream.concat(bySubject.values().stream().flatMap(List::stream), clusterWide.stream())
        .forEach(
            finding ->
                counts.merge(
                    new Metrics.Sort(finding.code(), finding.severity()), 1, Integer::sum));
    metrics.findings(counts);
    events.forgetOld(now);
    bySubject.forEach(
        (subject, findings) -> findings.forEach(finding -> offer(subject, finding, now)));
    for (Finding finding : clusterWide) {
      finding.objects().forEach(object -> named(object).forEach(id -> offer(id, finding, now)));
    }
  }

  private void offer(ObjectId id, Finding finding, Instant now) {
    cluster
        .find(id, ClusterObject.class)
        .ifPresent(object -> events.offer(object.meta(), finding, now));
  }

  /** The objects that {@code Kind/namespace/name} can mean. Two APIs have a kind Machine. */
  private static Stream<ObjectId> named(String object) {
    String[] parts = object.split("/", 3);
    return Arrays.stream(Kind.values())
        .filter(kind -> kind != Kind.INSTANCE && kind.label().equals(parts[0]))
        .map(kind -> new ObjectId(kind, parts.length > 2 ? parts[1] : "", parts[parts.length - 1]));
  }
}
