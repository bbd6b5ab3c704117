package dev.nameplate.controller.watch;

import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Node;
import java.util.Objects;

/**
 * Builds an object's next state from the parts of its last that still hold. The index keeps those
 * parts, so each would otherwise be in memory twice.
 */
final class Unchanged {
  private Unchanged() {}

  /** An object that equals {@code next}. */
  static ClusterObject reused(ClusterObject last, ClusterObject next) {
    if (last instanceof Node old && next instanceof Node node) {
      return new Node(
          kept(old.meta(), node.meta()),
          Objects.equals(old.providerId(), node.providerId())
              ? old.providerId()
              : node.providerId(),
          kept(old.keys(), node.keys()),
          node.ready(),
          kept(old.addresses(), node.addresses()),
          kept(old.systemUuid(), node.systemUuid()),
          kept(old.machineId(), node.machineId()));
    }
    return next;
  }

  private static <T> T kept(T old, T fresh) {
    return old.equals(fresh) ? old : fresh;
  }
}
