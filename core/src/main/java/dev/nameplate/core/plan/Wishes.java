package dev.nameplate.core.plan;

import static java.util.stream.Collectors.joining;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterApi;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.link.Candidate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a Node should have, from its Machine and its policies, and those that nobody may
 * touch for now.
 */
final class Wishes {
  /**
   * @param grant the policy that asks; none means the Machine
   */
  record Wish(String value, ObjectId source, Owned.@Nullable Grant grant, boolean byClaim) {
    boolean lacksConsent() {
      return grant == null || !grant.allowedDisruption();
    }
  }

  final SortedMap<Key, Wish> wanted = new TreeMap<>();
  final Map<String, PolicyMatch> matches = new HashMap<>();
  final List<Finding> findings = new ArrayList<>();

  /** Keys in dispute, or that another controller may be writing. */
  final Set<Key> frozen = new HashSet<>();

  /** Keys that something may still want, though it cannot have them added now. */
  final Set<Key> kept = new HashSet<>();

  /** The policies that could match, if the evidence that is lost or in doubt were had. */
  final Set<String> undecided = new HashSet<>();

  private final Map<Key, Set<String>> ofUnusedMachines = new HashMap<>();
  private final Map<String, Set<String>> conflicts = new HashMap<>();
  private final Cluster cluster;
  private final Linked linked;
  private boolean incomplete;

  Wishes(Cluster cluster, Linked linked) {
    this.cluster = cluster;
    this.linked = linked;
  }

  void addMachine(Machine machine, Keys declared) {
    boolean anchored = linked.isMachineAnchored();
    declared
        .entries()
        .forEach(
            (key, value) -> {
              if (!key.accepts(value)) {
                kept.add(key);
                refuse(KeyFindings.invalid(linked.node(), machine.id(), key, value));
              } else if (key.isProtectedLabel() && !anchored) {
                withhold(
                    key,
                    value,
                    KeyFindings.unanchored(linked.node(), machine.id(), key.show(value)));
              } else {
                wanted.put(key, new Wish(value, machine.id(), null, !anchored));
              }
            });
  }

  /** nodelink may apply a Machine's keys where we do not, so a policy must not undo them. */
  void respectUnusedMachines() {
    for (Candidate candidate : linked.machineLink().candidates()) {
      cluster
          .find(candidate.id(), Machine.class)
          .map(machine -> machine.declared().entries())
          .orElseGet(TreeMap::new)
          .forEach(
              (key, value) ->
                  ofUnusedMachines.computeIfAbsent(key, unused -> new HashSet<>()).add(value));
    }
    kept.addAll(ofUnusedMachines.keySet());
  }

  void addPolicies(List<Policy> policies, Map<String, String> nodeLabels, String definitionUid) {
    SortedMap<Key, List<Wish>> offers = new TreeMap<>();
    for (Policy policy : policies) {
      PolicyMatch match = PolicyMatch.of(policy, linked, nodeLabels);
      matches.put(policy.name(), match);
      if (match.matches()) {
        offer(policy, match, definitionUid, offers);
      } else if (match == PolicyMatch.UNKNOWN) {
        if (mayYetMatch(policy.match())) {
          undecided.add(policy.name());
          kept.addAll(policy.keys().entries().keySet());
        }
        incomplete |=
            !policy.match().instanceMetadata().isEmpty()
                && !(cluster.coverage(Kind.INSTANCE) instanceof Coverage.NotInstalled);
      }
    }
    offers.forEach(this::choose);
  }

  /** Whether something that is declared for the Node cannot be given to it. */
  boolean isIncomplete() {
    return incomplete;
  }

  Plan.PolicyOutcome outcome() {
    Set<String> matched =
        matches.entrySet().stream()
            .filter(entry -> entry.getValue().matches())
            .map(Map.Entry::getKey)
            .collect(Collectors.toUnmodifiableSet());
    return matched.isEmpty() ? Plan.PolicyOutcome.NONE : new Plan.PolicyOutcome(matched, conflicts);
  }

  /** Not so where all was read, and nothing resembles the Node. */
  private boolean mayYetMatch(Policy.Match match) {
    return (match.machineSelector() == null
            || !linked.machineLink().candidates().isEmpty()
            || cluster.isUnknown(Kind.MACHINE)
            || cluster.isUnknown(Kind.CAPI_MACHINE))
        && (match.instanceMetadata().isEmpty()
            || !linked.instanceLink().candidates().isEmpty()
            || !(cluster.coverage(Kind.INSTANCE) instanceof Coverage.Read));
  }

  private void offer(
      Policy policy, PolicyMatch match, String definitionUid, Map<Key, List<Wish>> offers) {
    Owned.Grant grant =
        new Owned.Grant(
            policy.name(), definitionUid, policy.match().fingerprint(), policy.allowsDisruption());
    policy
        .keys()
        .entries()
        .forEach(
            (key, value) -> {
              if (key.isProtectedLabel() && match == PolicyMatch.YES_BY_CLAIM) {
                withhold(key, value, KeyFindings.untrusted(linked.node(), policy, key.show(value)));
              } else {
                offers
                    .computeIfAbsent(key, unused -> new ArrayList<>())
                    .add(new Wish(value, policy.id(), grant, match == PolicyMatch.YES_BY_CLAIM));
              }
            });
  }

  private void choose(Key key, List<Wish> offers) {
    Wish first =
        Collections.min(
            offers, Comparator.comparing(Wish::byClaim).thenComparing(Wish::lacksConsent));
    Wish ofMachine = wanted.get(key);
    String writer = otherWriter(key);
    if (writer != null) {
      frozen.add(key);
      conflict(
          offers,
          key + " is written by " + writer,
          "remove the key from the policy, and set it where " + writer + " reads it");
    } else if (ofMachine != null) {
      List<Wish> differing =
          offers.stream().filter(offer -> !offer.value().equals(ofMachine.value())).toList();
      if (!differing.isEmpty()) {
        conflict(
            differing,
            "the Machine gives " + key + " another value, and wins",
            "make the policy and the Machine agree, or narrow the policy");
      }
    } else if (offers.stream().anyMatch(offer -> !offer.value().equals(first.value()))) {
      frozen.add(key);
      incomplete = true;
      conflict(
          offers,
          "policies "
              + offers.stream().map(offer -> offer.source().name()).collect(joining(" and "))
              + " disagree on "
              + key,
          "make the policies agree, or narrow one of them");
    } else if (!Set.of(first.value()).containsAll(ofUnusedMachines.getOrDefault(key, Set.of()))) {
      frozen.add(key);
      conflict(
          offers,
          "a Machine that may be the Node's gives " + key + " another value",
          "make the policy and the Machine agree, or narrow the policy");
    } else {
      wanted.put(key, first);
    }
  }

  private @Nullable String otherWriter(Key key) {
    for (Candidate candidate : linked.machineLink().candidates()) {
      Machine machine =
          cluster.find(candidate.id(), Machine.class).filter(Machine::isClusterApi).orElse(null);
      if (machine != null && ClusterApi.syncs(key, machine, linked.node())) {
        return "Cluster API";
      }
      if (machine != null
          && key.type() == Key.Type.LABEL
          && metal3Prefixes(machine).stream()
              .anyMatch(prefix -> key.name().startsWith(prefix + "/"))) {
        return "Metal3";
      }
    }
    return null;
  }

  private List<String> metal3Prefixes(Machine machine) {
    return Linked.workloadCluster(machine, cluster)
        .flatMap(workload -> cluster.find(workload.metal3Cluster(), ClusterApi.Metal3Cluster.class))
        .map(ClusterApi.Metal3Cluster::labelSyncPrefixes)
        .orElse(List.of());
  }

  private void conflict(List<Wish> offers, String cause, String remedy) {
    offers.forEach(
        offer ->
            conflicts.computeIfAbsent(offer.source().name(), unused -> new TreeSet<>()).add(cause));
    findings.add(
        KeyFindings.policyConflict(
            linked.node(), offers.stream().map(Wish::source).toList(), cause, remedy));
  }

  /** A claim wins no protected label, and so does not keep one that its giver has withdrawn. */
  private void withhold(Key key, String value, Finding why) {
    if (!value.equals(linked.node().keys().get(key))) {
      refuse(why);
    }
  }

  private void refuse(Finding why) {
    incomplete = true;
    findings.add(why);
  }
}
