package dev.nameplate.core.cluster;

import dev.nameplate.core.keys.Key;
import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.ProviderId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The objects around a Cluster API Machine. We read them and never write them. */
public final class ClusterApi {
  /** On a Node: the name of its Machine. */
  public static final String MACHINE_ANNOTATION = "cluster.x-k8s.io/machine";

  private static final String SYNCED_LABELS = "cluster.x-k8s.io/labels-from-machine";
  private static final String SYNCED_DOMAIN = "node.cluster.x-k8s.io";

  public record WorkloadCluster(Meta meta, boolean paused, @Nullable ObjectId metal3Cluster)
      implements ClusterObject {}

  /** Metal3 deletes every Node label under these prefixes that the host does not have. */
  public record Metal3Cluster(Meta meta, List<String> labelSyncPrefixes) implements ClusterObject {}

  public record Metal3Machine(Meta meta, @Nullable ProviderId providerId, @Nullable ObjectId host)
      implements ClusterObject {}

  private ClusterApi() {}

  /** Whether Cluster API copies this Machine label to the Node, by default or as it recorded. */
  public static boolean syncsLabel(String key, Node node) {
    return key.startsWith(Labels.ROLE_PREFIX)
        || Labels.inDomain(key, "node-restriction.kubernetes.io")
        || Labels.inDomain(key, SYNCED_DOMAIN)
        || Arrays.asList(node.keys().annotations().getOrDefault(SYNCED_LABELS, "").split(",", -1))
            .contains(key);
  }

  /** Whether Cluster API writes this key on the Machine's Node. */
  public static boolean syncs(Key key, Machine machine, Node node) {
    return switch (key.type()) {
      case LABEL -> machine.labels().containsKey(key.name()) && syncsLabel(key.name(), node);
      case ANNOTATION -> Labels.inDomain(key.name(), "cluster.x-k8s.io");
      case TAINT ->
          machine.declared().get(key) != null || Labels.inDomain(key.name(), SYNCED_DOMAIN);
    };
  }
}
