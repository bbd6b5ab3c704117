package dev.nameplate.core.plan;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Lets consented, disruptive changes go a few Nodes at a time. */
public final class DisruptionBudget {
  public static final int DEFAULT_NODES = 3;
  public static final Duration DEFAULT_PAUSE = Duration.ofSeconds(10);
  private static final String CONFIG_STATE = "machineconfiguration.openshift.io/state";

  private record Turn(Instant since, boolean wasWell) {}

  private final int nodes;
  private final Duration pause;
  private final Map<String, Turn> turns = new HashMap<>();

  public DisruptionBudget(int nodes, Duration pause) {
    this.nodes = nodes;
    this.pause = pause;
  }

  /** Gives the Node a turn if it has one already or one is free. */
  public boolean admit(Node node, Cluster cluster, Instant now) {
    if (!turns.containsKey(node.name()) && free(cluster, now) == 0) {
      return false;
    }
    turns.put(node.name(), new Turn(now, isWell(node)));
    return true;
  }

  /** A turn ends after the pause, once a Node that was well is well again. */
  public int free(Cluster cluster, Instant now) {
    turns
        .entrySet()
        .removeIf(
            turn ->
                !now.isBefore(turn.getValue().since().plus(pause))
                    && (!turn.getValue().wasWell()
                        || cluster.node(turn.getKey()).map(DisruptionBudget::isWell).orElse(true)));
    return Math.max(0, nodes - turns.size());
  }

  private static boolean isWell(Node node) {
    return node.ready()
        && node.keys().annotations().getOrDefault(CONFIG_STATE, "Done").equals("Done");
  }
}
