package dev.nameplate.cluster.dump;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterApi;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Host;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Works out what a dump leaves out. A kind that is not in it is unknown if anything points at it.
 */
final class Omissions {
  private static final Coverage LEFT_OUT = new Coverage.Unknown("not in the dump");

  private Omissions() {}

  static void cover(Cluster cluster, Set<Kind> present, Set<Kind> paged) {
    Set<Kind> expected = expected(cluster);
    for (Kind kind : Kind.values()) {
      if (paged.contains(kind)) {
        cluster.cover(
            kind, new Coverage.Unknown("the dump holds only the first page of their list"));
      } else if (present.contains(kind)) {
        cluster.cover(kind, Coverage.READ);
      } else if (expected.contains(kind)) {
        cluster.cover(kind, LEFT_OUT);
      }
    }
  }

  private static Set<Kind> expected(Cluster cluster) {
    Set<Kind> kinds = EnumSet.of(Kind.NODE, Kind.CERTIFICATE_REQUEST, Kind.LEASE);
    for (Node node : cluster.all(Kind.NODE, Node.class)) {
      Map<String, String> annotations = node.keys().annotations();
      if (annotations.containsKey(Node.MACHINE_ANNOTATION)) {
        kinds.add(Kind.MACHINE);
      }
      if (annotations.containsKey(ClusterApi.MACHINE_ANNOTATION)) {
        kinds.add(Kind.CAPI_MACHINE);
      }
      if (annotations.keySet().stream()
          .anyMatch(key -> key.startsWith("machineconfiguration.openshift.io/"))) {
        kinds.add(Kind.POOL);
      }
    }
    Stream.of(
            Stream.of(Kind.MACHINE, Kind.CAPI_MACHINE)
                .flatMap(kind -> cluster.all(kind, Machine.class).stream())
                .flatMap(
                    machine ->
                        Stream.concat(
                            Stream.ofNullable(machine.owner()),
                            Stream.ofNullable(machine.infrastructure()))),
            cluster.all(Kind.METAL3_MACHINE, ClusterApi.Metal3Machine.class).stream()
                .flatMap(machine -> Stream.ofNullable(machine.host())),
            cluster.all(Kind.HOST, Host.class).stream()
                .flatMap(host -> Stream.ofNullable(host.consumer())))
        .flatMap(Function.identity())
        .forEach(id -> kinds.add(id.kind()));
    return kinds;
  }
}
