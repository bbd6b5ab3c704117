package dev.nameplate.cli.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nameplate.core.audit.Chain;
import dev.nameplate.core.audit.KeyOrigin;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Host;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.link.Candidate;
import dev.nameplate.core.link.Evidence;
import dev.nameplate.core.node.NodeAddress;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A chain with the particulars of each step, for one reader to follow. */
record Explanation(Chain chain, Map<Chain.Stage, Particulars> particulars, List<KeyOrigin> keys) {
  /**
   * @param candidates all that has any evidence in its favour, the refuted included
   */
  record Particulars(List<String> facts, List<Candidate> candidates) {}

  static Explanation of(Chain chain, Cluster cluster) {
    Optional<Node> node = chain.node().flatMap(id -> cluster.node(id.name()));
    Map<Chain.Stage, Particulars> particulars = new EnumMap<>(Chain.Stage.class);
    for (Chain.Step step : chain.steps()) {
      List<String> facts =
          step.objects().size() == 1
              ? cluster
                  .find(step.objects().get(0), ClusterObject.class)
                  .map(Explanation::facts)
                  .orElse(List.of())
              : List.of();
      List<Candidate> candidates =
          switch (step.stage()) {
            case INSTANCE ->
                node.map(own -> cluster.instanceLinks().candidates(own.id())).orElse(List.of());
            case MACHINE ->
                node.map(own -> cluster.machineLinks().candidates(own.id())).orElse(List.of());
            default -> List.of();
          };
      particulars.put(step.stage(), new Particulars(facts, candidates));
    }
    return new Explanation(
        chain, particulars, node.map(own -> KeyOrigin.of(own, cluster)).orElse(List.of()));
  }

  Particulars at(Chain.Step step) {
    return requireNonNull(particulars.get(step.stage()));
  }

  static String weight(Evidence evidence) {
    return switch (evidence.signal().weight()) {
      case STRONG -> "for, strong";
      case WEAK -> "for, weak";
      case NONE -> "no weight";
      case VETO -> "against, weak";
      case CONTRADICTION -> "against, strong";
    };
  }

  private static List<String> facts(ClusterObject object) {
    if (object instanceof Instance instance) {
      return List.of(
          "name " + orNone(instance.displayName()),
          "providerID " + instance.providerId(),
          "zone " + orNone(instance.zone()) + ", type " + orNone(instance.type()),
          addresses(instance.addresses()));
    }
    if (object instanceof Host host) {
      return List.of("state " + orNone(host.state()), "UID " + orNone(host.meta().uid()));
    }
    if (object instanceof Machine machine) {
      return List.of(
          "providerID " + orNone(machine.providerId()),
          "nodeRef " + (machine.nodeRef() == null ? "(none)" : machine.nodeRef().name()),
          "phase " + orNone(machine.phase()),
          addresses(machine.addresses()));
    }
    if (object instanceof Node node) {
      return List.of(
          "providerID " + orNone(node.providerId()),
          "systemUUID " + orNone(node.systemUuid()),
          node.ready() ? "Ready" : "not Ready",
          addresses(node.addresses()));
    }
    return List.of();
  }

  private static String addresses(List<NodeAddress> addresses) {
    return "addresses "
        + orNone(addresses.stream().map(NodeAddress::address).distinct().collect(joining(", ")));
  }

  private static String orNone(@Nullable Object value) {
    return value == null || value.toString().isEmpty() ? "(none)" : value.toString();
  }
}
