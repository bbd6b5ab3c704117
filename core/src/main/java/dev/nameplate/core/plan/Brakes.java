package dev.nameplate.core.plan;

import static java.util.Objects.requireNonNull;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.Pool;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.Taint;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the edits that would evict a running Node's pods or reboot it into another pool. */
public final class Brakes {
  private final List<Pool> pools;
  private final boolean poolsUnknown;
  private final Instant now;

  public Brakes(Cluster cluster, Instant now) {
    this.pools = cluster.all(Kind.POOL, Pool.class);
    this.poolsUnknown = cluster.isUnknown(Kind.POOL) || pools.size() < cluster.count(Kind.POOL);
    this.now = now;
  }

  /**
   * The disruptive keys among the edits, each with what it would do. The rest are safe without
   * them.
   */
  public Map<Key, String> disruptive(Node node, List<Edit> edits) {
    if (edits.isEmpty() || node.isJoining(now)) {
      return Map.of();
    }
    Map<Key, String> found = new TreeMap<>();
    for (Edit edit : edits) {
      Key key = edit.key();
      if (key.type() == Key.Type.TAINT
          && edit.to() != null
          && key.taintEffect().equals(Taint.NO_EXECUTE)) {
        found.put(key, "evict the Node's pods");
      } else if (poolsUnknown
          && key.type() == Key.Type.LABEL
          && key.name().startsWith(Labels.ROLE_PREFIX)) {
        found.put(
            key, "perhaps move the Node to another MachineConfigPool; the pools could not be read");
      }
    }
    // Holding one pool's keys back can leave the rest moving the Node to another.
    int before = -1;
    while (found.size() > before && !pools.isEmpty()) {
      before = found.size();
      addPoolMoves(
          node, edits.stream().filter(edit -> !found.containsKey(edit.key())).toList(), found);
    }
    return found;
  }

  private void addPoolMoves(Node node, List<Edit> edits, Map<Key, String> found) {
    Map<String, String> after = node.keys().after(edits).labels();
    for (Pool pool : pools) {
      boolean joins = pool.matches(after);
      if (joins != pool.matches(node.keys().labels())) {
        edits.stream()
            .map(Edit::key)
            .filter(
                key ->
                    key.type() == Key.Type.LABEL
                        && requireNonNull(pool.nodeSelector()).reads(key.name()))
            .forEach(
                key ->
                    found.putIfAbsent(
                        key,
                        "move the Node "
                            + (joins ? "into " : "out of ")
                            + pool.id()
                            + ", which can reboot it"));
      }
    }
  }
}
