package dev.nameplate.core.inventory;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.node.ProviderId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An instance that the cluster names, and so one that the cloud is asked for.
 *
 * @param since when the object that names it was created; a cloud can be slow to show a new one
 */
public record Wanted(ProviderId id, Instant since) {
  /** Those of all Nodes and Machines. */
  public static List<Wanted> in(Cluster cluster) {
    List<Wanted> wanted = new ArrayList<>();
    cluster.all(Kind.NODE, Node.class).forEach(node -> add(wanted, node.providerId(), node.meta()));
    for (Kind kind : List.of(Kind.MACHINE, Kind.CAPI_MACHINE)) {
      cluster
          .all(kind, Machine.class)
          .forEach(machine -> add(wanted, machine.providerId(), machine.meta()));
    }
    return wanted;
  }

  private static void add(List<Wanted> wanted, @Nullable ProviderId id, Meta meta) {
    if (id != null) {
      wanted.add(new Wanted(id, meta.created()));
    }
  }
}
