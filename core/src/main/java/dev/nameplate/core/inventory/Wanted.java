package dev.nameplate.core.inventory;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.core.node.ProviderId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An instance that the cluster names, and so one that the cloud is asked for.
 *
 * @param since when the object that names it was created; a cloud can be slow to show a new one
 * @param guessed whether only a Node's systemUUID suggests it; it then widens the search, and its
 *     absence means nothing
 */
public record Wanted(ProviderId id, Instant since, boolean guessed) {
  public Wanted(ProviderId id, Instant since) {
    this(id, since, false);
  }

  /** Those of all Nodes and Machines. */
  public static List<Wanted> in(Cluster cluster) {
    List<Wanted> wanted = new ArrayList<>();
    for (Node node : cluster.all(Kind.NODE, Node.class)) {
      add(wanted, node.providerId(), node.meta());
      guess(node).ifPresent(wanted::add);
    }
    for (Kind kind : List.of(Kind.MACHINE, Kind.CAPI_MACHINE)) {
      cluster
          .all(kind, Machine.class)
          .forEach(machine -> add(wanted, machine.providerId(), machine.meta()));
    }
    return wanted;
  }

  /** Such a Node would pass for an orphan. Nova gives a server its own ID as the systemUUID. */
  private static Optional<Wanted> guess(Node node) {
    return node.providerId() != null || node.ready()
        ? Optional.empty()
        : HardwareUuid.parse(node.systemUuid())
            .map(
                uuid ->
                    new Wanted(
                        new ProviderId("openstack:///" + uuid), node.meta().created(), true));
  }

  private static void add(List<Wanted> wanted, @Nullable ProviderId id, Meta meta) {
    if (id != null) {
      wanted.add(new Wanted(id, meta.created()));
    }
  }
}
