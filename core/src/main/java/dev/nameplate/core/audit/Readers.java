package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.IdReader;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Lease;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.ReaderPod;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Scheme;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who reads providerIDs in this cluster, which decides what a wrong one costs. */
final class Readers {
  private static final Set<Scheme> CLOUDS =
      Set.of(
          Scheme.OPENSTACK,
          Scheme.AWS,
          Scheme.AZURE,
          Scheme.GCE,
          Scheme.VSPHERE,
          Scheme.HCLOUD,
          Scheme.KUBEVIRT);

  private final Map<IdReader, List<ObjectId>> running = new EnumMap<>(IdReader.class);
  private final @Nullable Scheme cloud;

  Readers(Cluster cluster, List<Node> nodes, Instant now) {
    Stream.<ClusterObject>concat(
            cluster.all(Kind.LEASE, Lease.class).stream().filter(lease -> lease.isHeld(now)),
            cluster.all(Kind.POD, ReaderPod.class).stream()
                .filter(pod -> pod.state() == ReaderPod.State.RUNNING))
        .forEach(
            sign ->
                IdReader.named(sign.name())
                    .ifPresent(
                        reader ->
                            running
                                .computeIfAbsent(reader, unused -> new ArrayList<>())
                                .add(sign.id())));
    nodes.stream()
        .filter(Readers::isMarkedByAutoscaler)
        .findFirst()
        .ifPresent(node -> running.putIfAbsent(IdReader.AUTOSCALER, List.of(node.id())));
    cloud = namedCloud().or(() -> commonestCloud(nodes)).orElse(null);
  }

  /** The Lease, Pod or marked Node that shows the reader to be at work. */
  Optional<ObjectId> sign(IdReader reader) {
    return signs(reader).findFirst();
  }

  /** k3s's and RKE2's built-in cloud controllers take every instance to exist. */
  Optional<ObjectId> deletingCloudController() {
    return signs(IdReader.CLOUD_CONTROLLER)
        .filter(sign -> !sign.name().startsWith("k3s-") && !sign.name().startsWith("rke2-"))
        .findFirst();
  }

  /** The cloud that the cloud controller is named for, or else that most Nodes are in. */
  Optional<Scheme> cloud() {
    return Optional.ofNullable(cloud);
  }

  static String nameOf(Scheme scheme) {
    return scheme.name().toLowerCase(Locale.ROOT);
  }

  private Stream<ObjectId> signs(IdReader reader) {
    return running.getOrDefault(reader, List.of()).stream();
  }

  private Optional<Scheme> namedCloud() {
    return signs(IdReader.CLOUD_CONTROLLER)
        .flatMap(
            sign ->
                Arrays.stream(Scheme.values())
                    .filter(
                        scheme ->
                            CLOUDS.contains(scheme)
                                && sign.name().startsWith(nameOf(scheme) + "-")))
        .findFirst();
  }

  private static Optional<Scheme> commonestCloud(List<Node> nodes) {
    Map<Scheme, Integer> counts = new EnumMap<>(Scheme.class);
    nodes.stream()
        .flatMap(node -> Stream.ofNullable(node.providerId()))
        .map(ProviderId::scheme)
        .filter(CLOUDS::contains)
        .forEach(scheme -> counts.merge(scheme, 1, Integer::sum));
    return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
  }

  private static boolean isMarkedByAutoscaler(Node node) {
    return node.keys()
            .annotations()
            .containsKey("cluster-autoscaler.kubernetes.io/scale-down-disabled")
        || node.keys().taints().stream()
            .anyMatch(taint -> taint.key().endsWith("ClusterAutoscaler"));
  }
}
