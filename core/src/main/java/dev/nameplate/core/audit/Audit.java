package dev.nameplate.core.audit;

import dev.nameplate.core.certificates.Approver;
import dev.nameplate.core.certificates.CertificateRequest;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.NotChecked;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.plan.PendingFindings;
import dev.nameplate.core.plan.Plan;
import dev.nameplate.core.plan.PlanOptions;
import dev.nameplate.core.plan.Planner;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that is wrong with a cluster at one time, by the controller's own rules. */
public final class Audit {
  /** Approvers take seconds, so a sound request that is younger than this is not yet stuck. */
  private static final Duration APPROVAL_TIME = Duration.ofMinutes(2);

  /** What a user misses when a kind cannot be read. The other kinds only refine a finding. */
  private static final Map<Kind, String> SUBJECTS =
      new EnumMap<>(
          Map.ofEntries(
              Map.entry(Kind.NODE, "Nodes"),
              Map.entry(Kind.MACHINE, "Machines (machine.openshift.io)"),
              Map.entry(Kind.MACHINE_SET, "MachineSets"),
              Map.entry(Kind.CAPI_MACHINE, "Machines (cluster.x-k8s.io)"),
              Map.entry(Kind.CAPI_CLUSTER, "Clusters (cluster.x-k8s.io)"),
              Map.entry(Kind.METAL3_MACHINE, "Metal3Machines"),
              Map.entry(Kind.METAL3_CLUSTER, "Metal3Clusters"),
              Map.entry(Kind.HOST, "BareMetalHosts"),
              Map.entry(Kind.HARDWARE_DATA, "HardwareData"),
              Map.entry(Kind.POOL, "MachineConfigPools"),
              Map.entry(Kind.POLICY, "NodePolicies"),
              Map.entry(Kind.RECORDS, "the controller's records of ownership"),
              Map.entry(Kind.CERTIFICATE_REQUEST, "CertificateSigningRequests"),
              Map.entry(Kind.LEASE, "Leases"),
              Map.entry(Kind.POD, "Pods"),
              Map.entry(Kind.INSTANCE, "cloud instances")));

  private final Scene scene;
  private final List<Finding> lasting;
  private final List<Finding> found;

  private Audit(Scene scene, List<Finding> mendable, List<Finding> lasting) {
    this.scene = scene;
    this.lasting = lasting;
    this.found =
        Stream.concat(mendable.stream(), lasting.stream())
            .filter(ClusterChecks.pastJoining(scene))
            .toList();
  }

  /**
   * @param options whose plans to judge by: the controller's, or those of {@code fix}
   * @param instanceMarker the metadata {@code key} or {@code key=value} of this cluster's
   *     instances, or nothing
   */
  public static Audit of(Cluster cluster, Instant now, PlanOptions options, String instanceMarker) {
    Scene scene = Scene.of(cluster, now);
    List<Finding> mendable = new ArrayList<>();
    List<Finding> lasting = new ArrayList<>();
    // Without the Nodes, every Machine would seem to have lost its own.
    if (!cluster.isUnknown(Kind.NODE)) {
      Planner planner = new Planner(cluster, now, options);
      for (ObjectId id :
          Planner.SUBJECTS.stream().flatMap(kind -> cluster.ids(kind).stream()).toList()) {
        Plan plan = planner.plan(id, true);
        (plan.changes().isEmpty() ? lasting : mendable).addAll(PendingFindings.of(plan, cluster));
        lasting.addAll(plan.findings());
      }
    }
    lasting.addAll(ClusterChecks.of(scene));
    Approver approver = new Approver(cluster, now, instanceMarker);
    cluster.all(Kind.CERTIFICATE_REQUEST, CertificateRequest.class).stream()
        .filter(
            request ->
                request.isPending()
                    && cluster
                        .node(request.nodeName())
                        .filter(node -> node.isJoining(now))
                        .isEmpty())
        .forEach(request -> lasting.add(pending(request, approver.judge(request), now)));
    Stream.of(Kind.values())
        .filter(kind -> !Planner.SUBJECTS.contains(kind))
        .flatMap(kind -> cluster.all(kind, ClusterObject.Malformed.class).stream())
        .forEach(malformed -> lasting.add(Planner.malformed(malformed)));
    return new Audit(scene, mendable, lasting);
  }

  /** Without what the plans would end. */
  public Audit unmended() {
    return new Audit(scene, List.of(), lasting);
  }

  /** Grouped by cause, the worst first. */
  public List<Finding> findings() {
    return Causes.group(found);
  }

  /** Those that name any of these objects, without the other objects that have the same cause. */
  public List<Finding> findingsAbout(Set<ObjectId> objects) {
    Set<String> names = objects.stream().map(ObjectId::toString).collect(Collectors.toSet());
    return Causes.group(
        found.stream()
            .filter(finding -> finding.objects().stream().anyMatch(names::contains))
            .toList());
  }

  public Chains chains() {
    return new Chains(scene, found);
  }

  public List<NotChecked> notChecked() {
    Cluster cluster = scene.cluster();
    List<NotChecked> skipped = new ArrayList<>();
    SUBJECTS.forEach(
        (kind, what) -> {
          if (cluster.coverage(kind) instanceof Coverage.Unknown unknown) {
            skipped.add(new NotChecked(what, unknown.reason()));
          }
        });
    if (cluster.coverage(Kind.POLICY_DEFINITION) instanceof Coverage.Unknown unknown
        && hasKeyOfAbsentPolicy(cluster)) {
      skipped.add(
          new NotChecked(
              "the keys of deleted policies, which needs the NodePolicy CRD", unknown.reason()));
    }
    skipped.addAll(InstanceChecks.unanswered(scene));
    return skipped;
  }

  private boolean hasKeyOfAbsentPolicy(Cluster cluster) {
    return cluster.coverage(Kind.POLICY) instanceof Coverage.Read
        && scene.nodes().stream()
            .flatMap(linked -> cluster.owned(linked.node()).stream())
            .flatMap(owned -> Stream.ofNullable(owned.grant()))
            .anyMatch(
                grant ->
                    cluster.find(ObjectId.policy(grant.policy()), ClusterObject.class).isEmpty());
  }

  private static Finding pending(
      CertificateRequest request, Approver.Verdict verdict, Instant now) {
    Finding finding = Approver.pending(request, verdict);
    return verdict instanceof Approver.Verdict.Approve
            && now.isBefore(request.meta().created().plus(APPROVAL_TIME))
        ? new Finding(
            finding.code(),
            Severity.INFO,
            finding.objects(),
            finding.message(),
            finding.remedy(),
            finding.evidence(),
            finding.consequence())
        : finding;
  }
}
