package dev.nameplate.core.plan;

import static java.util.Objects.requireNonNull;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.plan.Wishes.Wish;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns wishes into edits, removing only what is ours, and says what is ours afterwards. */
final class KeyMerge {
  final List<Edit> edits = new ArrayList<>();
  final List<Finding> findings = new ArrayList<>();

  private final Cluster cluster;
  private final Linked linked;
  private final Wishes wishes;
  private final Keys present;

  /** What is ours and still on the Node as we left it. */
  private final SortedMap<Key, Owned> ours = new TreeMap<>();

  KeyMerge(Cluster cluster, Linked linked, Wishes wishes) {
    this.cluster = cluster;
    this.linked = linked;
    this.wishes = wishes;
    this.present = linked.node().keys();
    for (Owned owned : cluster.owned(linked.node())) {
      if (owned.value().equals(present.get(owned.key()))) {
        ours.put(owned.key(), owned);
      }
    }
    adoptMachineKeys();
    wishes.wanted.forEach(this::grant);
    ours.values().stream()
        .filter(owned -> !wishes.wanted.containsKey(owned.key()))
        .forEach(this::release);
  }

  /**
   * What to record, given the edits that go ahead. It covers the Node both before and after them.
   */
  Set<Owned> ownedWith(List<Edit> made) {
    Set<Owned> owned = new HashSet<>();
    ours.forEach(
        (key, old) -> {
          Wish wish = wishes.wanted.get(key);
          owned.add(
              wish != null
                      && wish.value().equals(old.value())
                      && !isFrozen(key)
                      && !(wish.byClaim() && key.isGuarded() && old.grant() == null)
                  ? new Owned(key, old.value(), renewed(old.grant(), wish.grant()))
                  : old);
        });
    for (Edit edit : made) {
      Wish wish = wishes.wanted.get(edit.key());
      if (wish != null) {
        owned.add(new Owned(edit.key(), wish.value(), wish.grant()));
      }
    }
    return Set.copyOf(owned);
  }

  /** A CRD that cannot be read just now is not forgotten. */
  private static Owned.@Nullable Grant renewed(
      Owned.@Nullable Grant old, Owned.@Nullable Grant now) {
    return old != null && now != null && now.definitionUid().isEmpty()
        ? new Owned.Grant(
            now.policy(), old.definitionUid(), now.selector(), now.allowedDisruption())
        : now;
  }

  /** Whether the policy that gave this key had consent to disrupt, when we last saw it. */
  boolean hadConsent(Key key) {
    Owned owned = ours.get(key);
    return owned != null && owned.grant() != null && owned.grant().allowedDisruption();
  }

  /** nodelink copies the same keys, so who wrote one first means nothing. */
  private void adoptMachineKeys() {
    Machine machine = linked.openShiftMachine();
    if (machine == null) {
      return;
    }
    machine
        .declared()
        .entries()
        .forEach(
            (key, value) -> {
              if (value.equals(present.get(key))
                  && (linked.isMachineAnchored() || !key.isGuarded())) {
                ours.put(key, new Owned(key, value, null));
              }
            });
  }

  private void grant(Key key, Wish wish) {
    String has = present.get(key);
    if (wish.value().equals(has) || isFrozen(key)) {
      return;
    }
    if (has != null
        && key.type() == Key.Type.TAINT
        && wish.byClaim()
        && !isFrom(ours.get(key), wish)) {
      // Taking over someone's taint would let the claim change it now, and remove it later.
      findings.add(KeyFindings.taintTaken(linked.node(), wish.source(), key.show(has)));
    } else {
      edits.add(new Edit(key, has, wish.value(), wish.source()));
    }
  }

  private static boolean isFrom(@Nullable Owned owned, Wish wish) {
    return owned != null
        && (owned.grant() == null
            ? wish.grant() == null
            : wish.grant() != null && owned.grant().policy().equals(wish.grant().policy()));
  }

  private void release(Owned owned) {
    Key key = owned.key();
    if (isFrozen(key) || wishes.kept.contains(key)) {
      return;
    }
    Owned.Grant grant = owned.grant();
    if (grant == null) {
      if (linked.isMachineAnchored() || !key.isGuarded()) {
        edits.add(new Edit(key, owned.value(), null, requireNonNull(linked.machine()).id()));
      }
    } else if (wishes.matches.get(grant.policy()) == PolicyMatch.YES_BY_CLAIM
        && stillGiving(grant, key).isPresent()) {
      findings.add(
          KeyFindings.restsOnClaim(
              linked.node(), ObjectId.policy(grant.policy()), key.show(owned.value())));
    } else if (key.isGuarded() && leftByClaim(grant, key)) {
      findings.add(
          KeyFindings.keptDespiteClaim(
              linked.node(), ObjectId.policy(grant.policy()), key.show(owned.value())));
    } else {
      edits.add(new Edit(key, owned.value(), null, ObjectId.policy(grant.policy())));
    }
  }

  /** The policy still has the key, and its selector is as it was: only the Node has changed. */
  private boolean leftByClaim(Owned.Grant grant, Key key) {
    return wishes.matches.get(grant.policy()) == PolicyMatch.NO_BY_CLAIM && isUnedited(grant, key);
  }

  private boolean isUnedited(Owned.Grant grant, Key key) {
    return stillGiving(grant, key)
        .filter(policy -> policy.match().fingerprint().equals(grant.selector()))
        .isPresent();
  }

  private Optional<Policy> stillGiving(Owned.Grant grant, Key key) {
    return cluster
        .find(ObjectId.policy(grant.policy()), Policy.class)
        .filter(policy -> policy.keys().get(key) != null);
  }

  /** Lost evidence freezes a key: we cannot tell what its owner wants now. */
  private boolean isFrozen(Key key) {
    Owned owned = ours.get(key);
    Wish wish = wishes.wanted.get(key);
    if (wish != null && wish.grant() == null) {
      return false;
    }
    if (wishes.frozen.contains(key)) {
      return true;
    }
    if (owned == null) {
      return false;
    }
    Owned.Grant grant = owned.grant();
    if (grant == null) {
      return linked.openShiftMachine() == null;
    }
    PolicyMatch match = wishes.matches.get(grant.policy());
    if (match == null) {
      return wish == null && !isDeleted(grant);
    }
    // An administrator's edit is no loss of evidence.
    return match == PolicyMatch.UNKNOWN
        && (wishes.undecided.contains(grant.policy())
            ? stillGiving(grant, key).isPresent()
            : isUnedited(grant, key));
  }

  /** A policy that went with its CRD, or that we cannot read, was not withdrawn. */
  private boolean isDeleted(Owned.Grant grant) {
    return cluster.coverage(Kind.POLICY) instanceof Coverage.Read
        && cluster.find(ObjectId.policy(grant.policy()), ClusterObject.class).isEmpty()
        && cluster
            .find(Policy.Definition.ID, Policy.Definition.class)
            .map(Policy.Definition::meta)
            .filter(
                definition ->
                    !definition.deleting() && definition.uid().equals(grant.definitionUid()))
            .isPresent();
  }
}
