package dev.nameplate.core.plan;

import dev.nameplate.core.certificates.Approver;
import dev.nameplate.core.certificates.CertificateRequest;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import java.time.Instant;
import java.util.List;

/**
 * Decides every write, for the controller and for {@code fix}. It is good until the cluster
 * changes.
 */
public final class Planner {
  /** The kinds that have plans. A MachineSet's record comes before the edits that it covers. */
  public static final List<Kind> SUBJECTS =
      List.of(
          Kind.MACHINE_SET, Kind.NODE, Kind.MACHINE, Kind.CAPI_MACHINE, Kind.CERTIFICATE_REQUEST);

  private final Cluster cluster;
  private final Instant now;
  private final PlanOptions options;
  private final Templates templates;
  private final NodePlanner nodes;
  private final MachinePlanner machines;

  public Planner(Cluster cluster, Instant now, PlanOptions options) {
    this.cluster = cluster;
    this.now = now;
    this.options = options;
    this.templates = new Templates(cluster, options);
    this.nodes = new NodePlanner(cluster, now, options, templates);
    this.machines = new MachinePlanner(cluster, now, templates);
  }

  /**
   * Every plan, as if each Node had its turn to be disrupted. Pace those with a {@link
   * DisruptionBudget}.
   */
  public List<Plan> planAll() {
    return SUBJECTS.stream()
        .flatMap(kind -> cluster.ids(kind).stream())
        .map(id -> plan(id, true))
        .toList();
  }

  public Plan plan(ObjectId id, boolean mayDisrupt) {
    ClusterObject object = cluster.find(id, ClusterObject.class).orElse(null);
    if (object instanceof Node node && !node.meta().deleting()) {
      return nodes.plan(node, mayDisrupt);
    }
    if (object instanceof Machine machine) {
      return machines.plan(machine);
    }
    if (object instanceof MachineSet set) {
      return Plan.of(id, templates.recordChange(set).stream().toList(), KeyFindings.invalidIn(set));
    }
    if (object instanceof CertificateRequest request
        && request.isPending()
        && options.approveCertificates()) {
      return approval(request);
    }
    if (object instanceof ClusterObject.Malformed malformed) {
      return Plan.of(id, List.of(), List.of(malformed(malformed)));
    }
    return Plan.of(id, List.of(), List.of());
  }

  public static Finding malformed(ClusterObject.Malformed malformed) {
    return Finding.of(
            ClusterCode.OBJECT_MALFORMED,
            Severity.WARNING,
            "the object cannot be understood: " + malformed.reason(),
            "correct the object")
        .about(malformed.id().toString())
        .withConsequence("nothing is written from it, and the keys that it gave stay as they are");
  }

  private Plan approval(CertificateRequest request) {
    Approver.Verdict verdict = new Approver(cluster, now, options.instanceMarker()).judge(request);
    return verdict instanceof Approver.Verdict.Approve approve
        ? Plan.of(request.id(), List.of(new Change.Approval(request, approve.witness())), List.of())
        : Plan.of(request.id(), List.of(), List.of(Approver.pending(request, verdict)));
  }
}
