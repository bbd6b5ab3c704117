package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterApi;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.plan.Linked;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What every check looks at: the cluster, with each Node's links worked out once. */
record Scene(
    Cluster cluster, Instant now, List<Linked> nodes, List<Machine> machines, Readers readers) {
  static Scene of(Cluster cluster, Instant now) {
    return of(cluster, now, () -> false);
  }

  /** Lacks Nodes, and is of no use, if it was broken off. */
  static Scene of(Cluster cluster, Instant now, BooleanSupplier breakOff) {
    List<Node> nodes =
        cluster.all(Kind.NODE, Node.class).stream()
            .filter(node -> !node.meta().deleting())
            .toList();
    return new Scene(
        cluster,
        now,
        nodes.stream()
            .takeWhile(node -> !breakOff.getAsBoolean())
            .map(node -> Linked.of(node, cluster))
            .toList(),
        Stream.of(Kind.MACHINE, Kind.CAPI_MACHINE)
            .flatMap(kind -> cluster.all(kind, Machine.class).stream())
            .filter(machine -> !Linked.isLeftAlone(machine, cluster))
            .toList(),
        new Readers(cluster, nodes, now));
  }

  /** The Machines that the Node's verdict is about, proven or not. */
  List<Machine> likelyMachines(Linked linked) {
    return linked.machineLink().candidates().stream()
        .flatMap(candidate -> cluster.find(candidate.id(), Machine.class).stream())
        .toList();
  }

  /** Whether the Node says that it has a Machine, of a kind that we could not read. */
  boolean pointsAtUnreadMachine(Node node) {
    Map<String, String> annotations = node.keys().annotations();
    return (cluster.isUnknown(Kind.MACHINE) && annotations.containsKey(Node.MACHINE_ANNOTATION))
        || (cluster.isUnknown(Kind.CAPI_MACHINE)
            && annotations.containsKey(ClusterApi.MACHINE_ANNOTATION));
  }

  static List<String> names(Collection<? extends ClusterObject> objects) {
    return objects.stream().map(object -> object.id().toString()).toList();
  }

  /** The groups of more than one, in the order of the items. */
  static <T> List<List<T>> sharing(Stream<T> items, Function<T, String> key) {
    return items
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(group -> group.size() > 1)
        .toList();
  }
}
