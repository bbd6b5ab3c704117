package dev.nameplate.controller.watch;

import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
          keptIfAny(old.providerId(), node.providerId()),
          kept(old.keys(), node.keys()),
          node.ready(),
          kept(old.addresses(), node.addresses()),
          kept(old.systemUuid(), node.systemUuid()),
          kept(old.machineId(), node.machineId()));
    }
    if (last instanceof Machine old && next instanceof Machine machine) {
      return new Machine(
          kept(old.meta(), machine.meta()),
          kept(old.labels(), machine.labels()),
          keptIfAny(old.providerId(), machine.providerId()),
          kept(old.declared(), machine.declared()),
          keptIfAny(old.nodeRef(), machine.nodeRef()),
          kept(old.addresses(), machine.addresses()),
          machine.phase(),
          machine.paused(),
          machine.allowsDisruption(),
          keptIfAny(old.owner(), machine.owner()),
          machine.infrastructure(),
          machine.instanceId(),
          machine.declaredNode(),
          machine.clusterName());
    }
    return next;
  }

  private static <T> T kept(T old, T fresh) {
    return old.equals(fresh) ? old : fresh;
  }

  private static <T> @Nullable T keptIfAny(@Nullable T old, @Nullable T fresh) {
    return Objects.equals(old, fresh) ? old : fresh;
  }
}
