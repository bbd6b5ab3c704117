package dev.nameplate.core.plan;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterApi;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.link.Evidence;
import dev.nameplate.core.link.Link;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A Node with what it is proven to be.
 *
 * @param machine only when the link is proven and the Machine is not to be left alone
 * @param instance only when the link is proven
 */
public record Linked(
    Node node,
    Link machineLink,
    @Nullable Machine machine,
    Link instanceLink,
    @Nullable Instance instance) {
  public static Linked of(Node node, Cluster cluster) {
    Link machineLink = cluster.machineLinks().link(node.id());
    Machine machine =
        counterpart(machineLink, Machine.class, cluster)
            .filter(found -> !isLeftAlone(found, cluster))
            .orElse(null);
    Link instanceLink =
        cluster.count(Kind.INSTANCE) == 0
            ? new Link.Unproven(List.of())
            : cluster.instanceLinks().link(node.id());
    // Weak evidence proves only by being unique, which a partial listing cannot show.
    boolean usable =
        instanceLink instanceof Link.Proven proven
            && (!cluster.isUnknown(Kind.INSTANCE)
                || proven.counterpart().has(Evidence.Weight.STRONG));
    return new Linked(
        node,
        machineLink,
        machine,
        instanceLink,
        usable ? counterpart(instanceLink, Instance.class, cluster).orElse(null) : null);
  }

  public static boolean isLeftAlone(Machine machine, Cluster cluster) {
    return machine.paused()
        || machine.meta().deleting()
        || workloadCluster(machine, cluster).filter(ClusterApi.WorkloadCluster::paused).isPresent();
  }

  static Optional<ClusterApi.WorkloadCluster> workloadCluster(Machine machine, Cluster cluster) {
    return machine.isClusterApi()
        ? cluster.find(
            machine.id().sibling(Kind.CAPI_CLUSTER, machine.clusterName()),
            ClusterApi.WorkloadCluster.class)
        : Optional.empty();
  }

  public boolean isMachineAnchored() {
    return machine != null
        && machineLink instanceof Link.Proven proven
        && proven.counterpart().isAnchored();
  }

  /** An anchored Machine vouches for its own instance. */
  public boolean isInstanceAnchored() {
    return instance != null
        && ((instanceLink instanceof Link.Proven proven && proven.counterpart().isAnchored())
            || (machine != null
                && isMachineAnchored()
                && machine.providerId() != null
                && machine.providerId().sameInstance(instance.providerId())));
  }

  /** The Machine, if it is one whose spec declares keys and that we may write to. */
  @Nullable Machine openShiftMachine() {
    return machine == null || machine.isClusterApi() ? null : machine;
  }

  private static <T extends ClusterObject> Optional<T> counterpart(
      Link link, Class<T> type, Cluster cluster) {
    return link instanceof Link.Proven proven
        ? cluster.find(proven.counterpart().id(), type)
        : Optional.empty();
  }
}
