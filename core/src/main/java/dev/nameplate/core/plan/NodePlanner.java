package dev.nameplate.core.plan;

import static java.util.Objects.requireNonNull;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterApi;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.link.BareMetal;
import dev.nameplate.core.node.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans one Node together with its Machine. */
final class NodePlanner {
  /** Policies can select on each other's labels. A chain longer than this is taken for a loop. */
  private static final int MOST_ROUNDS = 6;

  private final Cluster cluster;
  private final Instant now;
  private final PlanOptions options;
  private final Templates templates;
  private final Brakes brakes;
  private final List<Policy> policies;
  private final boolean selectsOnNodeLabels;
  private final String definitionUid;

  NodePlanner(Cluster cluster, Instant now, PlanOptions options, Templates templates) {
    this.cluster = cluster;
    this.now = now;
    this.options = options;
    this.templates = templates;
    this.brakes = new Brakes(cluster, now);
    Optional<Meta> definition =
        cluster.find(Policy.Definition.ID, Policy.Definition.class).map(Policy.Definition::meta);
    // A CRD takes its policies along one by one, and those that are left are not what anyone meant.
    this.policies =
        definition.filter(Meta::deleting).isPresent()
            ? List.of()
            : cluster.all(Kind.POLICY, Policy.class);
    this.selectsOnNodeLabels =
        policies.stream().anyMatch(policy -> policy.match().nodeSelector() != null);
    this.definitionUid = definition.map(Meta::uid).orElse("");
  }

  /**
   * Plans against the labels that the plan itself leaves, so that a second pass finds nothing to
   * do.
   */
  Plan plan(Node node, boolean mayDisrupt) {
    Linked linked = Linked.of(node, cluster);
    Map<String, String> labels = node.keys().labels();
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Draft draft = new Draft(linked, policies, labels, mayDisrupt);
      Map<String, String> result =
          selectsOnNodeLabels ? node.keys().after(draft.nodeEdits).labels() : labels;
      if (result.equals(labels)) {
        return draft.plan();
      }
      labels = result;
    }
    Draft draft =
        new Draft(
            linked,
            policies.stream().filter(policy -> policy.match().nodeSelector() == null).toList(),
            labels,
            mayDisrupt);
    draft.findings.add(
        KeyFindings.policyConflict(
            node,
            List.of(),
            "policies set labels that change whether they match, without end",
            "do not let a policy's nodeSelector fail on a label that it, or a policy that it"
                + " enables, sets"));
    return draft.plan();
  }

  /** One attempt at a plan. */
  private final class Draft {
    private final Linked linked;
    private final Node node;
    private final @Nullable Machine machine;
    private final Wishes wishes;
    private final KeyMerge merge;
    private final List<Edit> nodeEdits = new ArrayList<>();
    private final List<Edit> machineEdits = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Set<Key> waiting = new HashSet<>();
    private final IdChoice ids;
    private final Initialization initialization;
    private Plan.Disruption disruption = Plan.Disruption.NONE;

    Draft(Linked linked, List<Policy> inForce, Map<String, String> labels, boolean mayDisrupt) {
      this.linked = linked;
      this.node = linked.node();
      this.machine = linked.openShiftMachine();
      this.wishes = new Wishes(cluster, linked);
      if (machine != null) {
        machineEdits.addAll(
            linked.isMachineAnchored() ? templates.edits(machine, node) : List.of());
        wishes.addMachine(machine, machine.declared().after(machineEdits));
      } else {
        wishes.respectUnusedMachines();
      }
      wishes.addPolicies(inForce, labels, definitionUid);
      this.merge = new KeyMerge(cluster, linked, wishes);
      merge.edits.forEach(edit -> nodeEdits.add(traced(edit)));
      brake(mayDisrupt);
      this.ids = chooseIds(mayDisrupt);
      this.initialization =
          options.initializeNodes()
              ? Initialization.of(
                  linked,
                  node.providerId() == null ? ids.forNode() : node.providerId(),
                  cluster,
                  now)
              : Initialization.NOTHING;
      initialization.edits().stream()
          .filter(edit -> !wishes.wanted.containsKey(edit.key()))
          .forEach(nodeEdits::add);
    }

    /** An edit that began in the MachineSet names it as its source. */
    private Edit traced(Edit edit) {
      return machineEdits.stream()
          .filter(
              carried ->
                  carried.key().equals(edit.key()) && Objects.equals(carried.to(), edit.to()))
          .findFirst()
          .map(
              carried ->
                  new Edit(edit.key(), edit.from(), edit.to(), carried.source(), carried.drift()))
          .orElse(edit);
    }

    private void brake(boolean mayDisrupt) {
      Map<Key, String> disruptive = brakes.disruptive(node, nodeEdits);
      for (Edit edit : nodeEdits) {
        String effect = disruptive.get(edit.key());
        if (effect != null && !hasConsent(edit)) {
          waiting.add(edit.key());
          findings.add(
              KeyFindings.held(
                  node,
                  edit,
                  effect,
                  cluster.find(edit.source(), ClusterObject.class).isPresent()));
        } else if (effect != null) {
          disruption = mayDisrupt ? Plan.Disruption.INCLUDED : Plan.Disruption.WAITS_FOR_TURN;
          if (!mayDisrupt) {
            waiting.add(edit.key());
          }
        }
      }
      waiting.addAll(
          nodeEdits.stream().filter(this::makesWayForWaitingTaint).map(Edit::key).toList());
      nodeEdits.removeIf(edit -> waiting.contains(edit.key()));
      // nodelink copies whatever the Machine has, so the Machine waits too.
      machineEdits.removeIf(edit -> waiting.contains(edit.key()));
    }

    /**
     * From NoSchedule to NoExecute is one change, and half of it would open the Node to any pod.
     */
    private boolean makesWayForWaitingTaint(Edit edit) {
      return edit.to() == null
          && edit.key().type() == Key.Type.TAINT
          && waiting.stream()
              .anyMatch(
                  key ->
                      key.type() == Key.Type.TAINT && key.taintKey().equals(edit.key().taintKey()));
    }

    private boolean hasConsent(Edit edit) {
      if (edit.source().kind() == Kind.POLICY) {
        Optional<Policy> policy = cluster.find(edit.source(), Policy.class);
        if (policy.isPresent() || merge.hadConsent(edit.key())) {
          return policy.map(Policy::allowsDisruption).orElse(true);
        }
      }
      return machineConsents();
    }

    private boolean machineConsents() {
      Machine own = linked.machine();
      return own != null
          && (own.allowsDisruption()
              || cluster
                  .find(own.owner(), MachineSet.class)
                  .filter(MachineSet::allowsDisruption)
                  .isPresent());
    }

    private IdChoice chooseIds(boolean mayDisrupt) {
      IdChoice choice = IdChoice.of(linked, cluster);
      if ((choice.forNode() == null && choice.forMachine() == null) || !wouldSetOffNodelink()) {
        return choice;
      }
      if (!machineConsents()) {
        findings.add(IdFindings.held(node, requireNonNull(machine)));
        return IdChoice.NOTHING;
      }
      disruption = mayDisrupt ? Plan.Disruption.INCLUDED : Plan.Disruption.WAITS_FOR_TURN;
      return mayDisrupt ? choice : IdChoice.NOTHING;
    }

    /**
     * Once the providerIDs match, nodelink gives the Node all that its Machine declares, with or
     * without consent.
     */
    private boolean wouldSetOffNodelink() {
      if (machine == null) {
        return false;
      }
      List<Edit> copied = new ArrayList<>();
      Keys after = node.keys().after(nodeEdits);
      machine
          .declared()
          .after(machineEdits)
          .entries()
          .forEach(
              (key, value) -> {
                if (after.get(key) == null
                    || (key.type() != Key.Type.TAINT && !value.equals(after.get(key)))) {
                  copied.add(new Edit(key, after.get(key), value, machine.id()));
                }
              });
      return !brakes
          .disruptive(
              new Node(
                  node.meta(),
                  node.providerId(),
                  after,
                  node.ready(),
                  node.addresses(),
                  node.systemUuid(),
                  node.machineId()),
              copied)
          .isEmpty();
    }

    Plan plan() {
      Set<Owned> owned = merge.ownedWith(nodeEdits);
      annotate();
      gate();
      List<Change> changes = new ArrayList<>();
      // The Machine's spec goes first, or nodelink would put the old keys back.
      if (machine != null && (ids.forMachine() != null || !machineEdits.isEmpty())) {
        changes.add(new Change.OfMachine(machine, ids.forMachine(), List.copyOf(machineEdits)));
      }
      // The addresses go before the taint does, so that a crash between the two is noticed.
      if (!initialization.addresses().isEmpty()) {
        changes.add(new Change.OfAddresses(node, initialization.addresses()));
      }
      if (ids.forNode() != null || !nodeEdits.isEmpty()) {
        changes.add(new Change.OfNode(node, ids.forNode(), List.copyOf(nodeEdits)));
      }
      if (machine != null && needsNodeRef(machine)) {
        changes.add(new Change.OfNodeRef(machine, node));
      }
      return new Plan(
          node.id(),
          changes,
          allFindings(),
          disruption,
          new Plan.Ownership(node.meta().uid(), owned, mustRecordFirst(owned)),
          wishes.outcome());
    }

    /**
     * The bare-metal provider answers a nodeRef by copying the providerID, so that waits as the ID
     * does.
     */
    private boolean needsNodeRef(Machine own) {
      Machine.NodeRef ref = own.nodeRef();
      return linked.isMachineAnchored()
          && (ref == null || !ref.isTo(node.name(), node.meta().uid()))
          && !(node.providerId() == null
              && ids.forNode() == null
              && BareMetal.of(own, cluster).isPresent()
              && wouldSetOffNodelink());
    }

    /**
     * A key that the Machine declares is adopted again after a crash, unless this plan takes it off
     * the Machine.
     */
    private boolean mustRecordFirst(Set<Owned> owned) {
      Set<Owned> recorded = cluster.owned(node);
      return owned.stream()
          .filter(entry -> !recorded.contains(entry))
          .anyMatch(
              entry ->
                  entry.grant() != null
                      || machineEdits.stream()
                          .anyMatch(edit -> edit.key().equals(entry.key()) && edit.to() == null));
    }

    private void annotate() {
      Key key = Key.annotation(Node.MACHINE_ANNOTATION);
      if (machine != null
          && !wishes.wanted.containsKey(key)
          && !machine.id().path().equals(node.keys().get(key))) {
        nodeEdits.add(new Edit(key, node.keys().get(key), machine.id().path(), machine.id()));
      }
    }

    /** Lifts the start-up taint in the patch that completes the Node's keys. */
    private void gate() {
      Key key = Key.of(Taint.STARTUP);
      if (!node.has(Taint.STARTUP)
          || wishes.wanted.containsKey(key)
          || nodeEdits.stream().anyMatch(edit -> edit.key().equals(key))) {
        return;
      }
      String obstacle = startupObstacle();
      if (obstacle == null) {
        nodeEdits.add(new Edit(key, node.keys().get(key), null, node.id()));
      } else if (!node.isJoining(now)) {
        findings.add(KeyFindings.startupTaintKept(node, obstacle));
      }
    }

    private @Nullable String startupObstacle() {
      if (Stream.of(Kind.MACHINE, Kind.CAPI_MACHINE, Kind.POLICY).anyMatch(cluster::isUnknown)
          || policies.size() < cluster.count(Kind.POLICY)) {
        return "Machines or policies cannot be read";
      }
      if (!waiting.isEmpty() || wishes.isIncomplete()) {
        return "some of its labels or taints are still withheld";
      }
      if (linked.isMachineAnchored()) {
        return awaitsClusterApi() ? "Cluster API has not yet given it its Machine's labels" : null;
      }
      if (!linked.machineLink().candidates().isEmpty()) {
        return "it has no anchored link to a Machine that is in use";
      }
      return cluster.count(Kind.MACHINE) + cluster.count(Kind.CAPI_MACHINE) == 0
              || wishes.matches.containsValue(PolicyMatch.YES)
          ? null
          : "neither a Machine nor a policy is known to be meant for it";
    }

    /** Cluster API brings the role itself, and only after it has seen the providerID. */
    private boolean awaitsClusterApi() {
      Machine own = requireNonNull(linked.machine());
      return own.isClusterApi()
          && own.labels().keySet().stream()
              .anyMatch(
                  key ->
                      ClusterApi.syncsLabel(key, node) && !node.keys().labels().containsKey(key));
    }

    private List<Finding> allFindings() {
      List<Finding> all = new ArrayList<>(LinkFindings.of(linked, cluster, now));
      Stream.of(
              ids.findings(), wishes.findings, merge.findings, findings, initialization.findings())
          .forEach(all::addAll);
      if (machine != null) {
        templates.reportedDrift(machine, node).stream()
            .filter(edit -> !Objects.equals(edit.to(), node.keys().get(edit.key())))
            .forEach(edit -> all.add(KeyFindings.drift(node, machine, edit)));
      }
      return all;
    }
  }
}
