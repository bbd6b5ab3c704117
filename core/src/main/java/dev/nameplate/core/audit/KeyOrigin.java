package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterApi;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.link.Candidate;
import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.Taint;
import dev.nameplate.core.node.WellKnown;
import dev.nameplate.core.plan.Linked;
import dev.nameplate.core.plan.PolicyMatch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * Where one label or taint of a Node comes from.
 *
 * @param value the declared one, if any is; else the Node's
 */
public record KeyOrigin(Key key, String value, Presence presence, String origin) {
  public enum Presence {
    PRESENT,
    MISSING,
    /** The Node has the key, with another value. */
    DIFFERS
  }

  /** Every label and taint that the Node has, or that something declares for it. */
  public static List<KeyOrigin> of(Node node, Cluster cluster) {
    Linked linked = Linked.of(node, cluster);
    SortedMap<Key, KeyOrigin> origins = new TreeMap<>();
    // The first to name a key is the one whose value wins.
    BiConsumer<Map<Key, String>, String> declare =
        (keys, origin) ->
            keys.forEach(
                (key, value) ->
                    origins.putIfAbsent(
                        key, new KeyOrigin(key, value, presence(node, key, value), origin)));
    List<Candidate> candidates = linked.machineLink().candidates();
    if (candidates.size() == 1) {
      cluster
          .find(candidates.get(0).id(), Machine.class)
          .ifPresent(machine -> fromMachine(machine, node, cluster, declare));
    }
    for (Policy policy : cluster.all(Kind.POLICY, Policy.class)) {
      if (PolicyMatch.of(policy, linked, node.keys().labels()).matches()) {
        declare.accept(policy.keys().entries(), policy.id().toString());
      }
    }
    for (Owned owned : cluster.owned(node)) {
      if (owned.value().equals(node.keys().get(owned.key()))) {
        declare.accept(
            Map.of(owned.key(), owned.value()),
            (owned.grant() == null ? "its Machine" : ObjectId.policy(owned.grant().policy()))
                + ", which no longer declares it");
      }
    }
    node.keys()
        .entries()
        .forEach((key, value) -> declare.accept(Map.of(key, value), usualWriter(key)));
    return origins.values().stream()
        .filter(origin -> origin.key().type() != Key.Type.ANNOTATION)
        .toList();
  }

  private static void fromMachine(
      Machine machine, Node node, Cluster cluster, BiConsumer<Map<Key, String>, String> declare) {
    if (machine.isClusterApi()) {
      machine
          .labels()
          .forEach(
              (name, value) -> {
                if (ClusterApi.syncsLabel(name, node)) {
                  declare.accept(
                      Map.of(Key.label(name), value), machine.id() + ", through Cluster API");
                }
              });
    }
    Optional<MachineSet> set = cluster.find(machine.owner(), MachineSet.class);
    machine
        .declared()
        .entries()
        .forEach(
            (key, value) ->
                declare.accept(
                    Map.of(key, value),
                    set.filter(owner -> value.equals(owner.template().get(key)))
                        .map(owner -> owner.id() + ", through the Machine")
                        .orElse(machine.id().toString())));
    set.ifPresent(
        owner ->
            declare.accept(owner.template().entries(), owner.id() + ", but the Machine lacks it"));
  }

  private static Presence presence(Node node, Key key, String value) {
    String has = node.keys().get(key);
    if (has == null) {
      return Presence.MISSING;
    }
    return has.equals(value) ? Presence.PRESENT : Presence.DIFFERS;
  }

  private static String usualWriter(Key key) {
    String name = key.name();
    if (key.equals(Key.of(Taint.UNINITIALIZED))) {
      return "kubelet, until a cloud controller lifts it";
    }
    if (key.equals(Key.of(Taint.STARTUP))
        || name.equals(WellKnown.SERIAL)
        || name.equals(WellKnown.MAC)) {
      return "nameplate-agent, through kubelet";
    }
    if (key.type() == Key.Type.TAINT && Labels.inDomain(name, "node.kubernetes.io")) {
      return "Kubernetes, from the Node's state";
    }
    return key.type() == Key.Type.LABEL
            && Labels.inDomain(name, "kubernetes.io")
            && !Labels.isProtected(name)
        ? "kubelet or a cloud controller"
        : "not declared; set by someone else";
  }
}
