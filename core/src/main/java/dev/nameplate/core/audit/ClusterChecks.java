package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.plan.Linked;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules that look across the cluster, or at what no plan can mend. None of them plans. */
public final class ClusterChecks {
  private static final List<Function<Scene, Stream<Finding>>> CHECKS =
      List.of(
          MissingIds::check,
          WrongIds::check,
          Duplicates::check,
          InstanceChecks::check,
          NameChecks::check,
          LabelChecks::check,
          Uninitialized::check,
          ClusterChecks::unreadMachines);

  private ClusterChecks() {}

  /**
   * One finding for each object or group, and none that is only about joining Nodes. The cost is
   * linear in the size of the cluster.
   *
   * @param breakOff asked often, and must stay true once it is; the result is then empty
   */
  public static Optional<List<Finding>> unless(
      BooleanSupplier breakOff, Cluster cluster, Instant now) {
    if (breakOff.getAsBoolean()) {
      return Optional.empty();
    }
    List<Finding> findings = of(Scene.of(cluster, now, breakOff), breakOff);
    return breakOff.getAsBoolean() ? Optional.empty() : Optional.of(findings);
  }

  static List<Finding> of(Scene scene) {
    return of(scene, () -> false);
  }

  private static List<Finding> of(Scene scene, BooleanSupplier breakOff) {
    return CHECKS.stream()
        .takeWhile(check -> !breakOff.getAsBoolean())
        .flatMap(check -> check.apply(scene))
        .filter(pastJoining(scene))
        .toList();
  }

  /** Passes a finding unless it names Nodes, and all of them are still joining. */
  static Predicate<Finding> pastJoining(Scene scene) {
    Set<String> joining =
        scene.nodes().stream()
            .map(Linked::node)
            .filter(node -> node.isJoining(scene.now()))
            .map(node -> node.id().toString())
            .collect(Collectors.toSet());
    String prefix = ObjectId.node("").toString();
    return finding ->
        finding.objects().stream().noneMatch(joining::contains)
            || finding.objects().stream()
                .anyMatch(object -> object.startsWith(prefix) && !joining.contains(object));
  }

  private static Stream<Finding> unreadMachines(Scene scene) {
    return scene.nodes().stream()
        .map(Linked::node)
        .filter(scene::pointsAtUnreadMachine)
        .map(
            node ->
                Finding.of(
                        ClusterCode.MACHINES_UNREADABLE,
                        Severity.WARNING,
                        "the Node's annotation names a Machine, and Machines could not be read",
                        "get the right to list Machines in every namespace, name the management"
                            + " cluster that has them, or add them to the dump")
                    .about(node.id().toString())
                    .withConsequence(
                        "its link, providerID, labels and taints are not checked against the"
                            + " Machine"));
  }
}
