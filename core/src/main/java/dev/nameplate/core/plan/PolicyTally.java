package dev.nameplate.core.plan;

import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Sums what the Nodes' plans say of each policy into its status. */
public final class PolicyTally {
  private static final int MOST_CONFLICTS = 20;

  private final Map<ObjectId, Plan.PolicyOutcome> byNode = new HashMap<>();
  private final Map<String, Integer> matched = new HashMap<>();
  private final Map<String, SortedMap<String, Integer>> conflicts = new HashMap<>();

  public void note(Plan plan) {
    Plan.PolicyOutcome before =
        plan.policies().matched().isEmpty()
            ? byNode.remove(plan.subject())
            : byNode.put(plan.subject(), plan.policies());
    if (before != null) {
      count(before, -1);
    }
    count(plan.policies(), 1);
  }

  public Plan plan(Policy policy) {
    List<String> open =
        conflicts.getOrDefault(policy.name(), new TreeMap<>()).keySet().stream()
            .limit(MOST_CONFLICTS)
            .toList();
    Policy.Status status =
        new Policy.Status(policy.generation(), matched.getOrDefault(policy.name(), 0), open);
    return Plan.of(
        policy.id(),
        status.equals(policy.status())
            ? List.of()
            : List.of(new Change.OfPolicyStatus(policy, status)),
        List.of());
  }

  private void count(Plan.PolicyOutcome outcome, int step) {
    outcome.matched().forEach(policy -> add(matched, policy, step));
    outcome
        .conflicts()
        .forEach(
            (policy, causes) -> {
              causes.forEach(
                  cause ->
                      add(
                          conflicts.computeIfAbsent(policy, unused -> new TreeMap<>()),
                          cause,
                          step));
              conflicts.remove(policy, Map.of());
            });
  }

  private static void add(Map<String, Integer> counts, String key, int step) {
    counts.merge(key, step, (count, more) -> count + more == 0 ? null : count + more);
  }
}
