package dev.nameplate.core.cluster;

import dev.nameplate.core.certificates.CertificateRequest;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.keys.Records;
import dev.nameplate.core.link.TraitIndex;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which plans a change can touch, so that the others need not be made again. */
final class Reach {
  /** A Machine, its Nodes, their other Machines, and the Nodes that claim those. */
  private static final int HOPS = 3;

  private final TraitIndex index;
  private Set<ObjectId> changed = new HashSet<>();
  private Set<String> formerTokens = new HashSet<>();
  private boolean everything = true;

  Reach(TraitIndex index) {
    this.index = index;
  }

  void everything() {
    everything = true;
    changed.clear();
    formerTokens.clear();
  }

  void moved(ObjectId id, List<String> lostTokens) {
    if (!everything) {
      changed.add(id);
      formerTokens.addAll(lostTokens);
    }
  }

  void changed(
      ObjectId id, @Nullable ClusterObject old, @Nullable ClusterObject now, Cluster cluster) {
    if (everything) {
      return;
    }
    changed.add(id);
    switch (id.kind()) {
      case MACHINE_SET ->
          cluster.referrers(id, Machine.class).forEach(machine -> changed.add(machine.id()));
      case POOL, POLICY_DEFINITION, CAPI_CLUSTER, METAL3_CLUSTER -> everything();
      case POLICY -> {
        if (!(old instanceof Policy before
            && now instanceof Policy after
            && onlyStatusDiffers(before, after))) {
          everything();
        }
      }
      case MACHINE, CAPI_MACHINE -> {
        // A cluster's first Machine, and its last, decide what the start-up taint waits for.
        if ((old == null || now == null) && cluster.count(id.kind()) <= 1) {
          everything();
        }
      }
      case CERTIFICATE_REQUEST ->
          Stream.of(old, now)
              .forEach(
                  object -> {
                    if (object instanceof CertificateRequest request && !request.isPending()) {
                      formerTokens.add(request.nodeName());
                    }
                  });
      case LEASE -> {
        // A renewal changes nothing; the passing of time is the caller's to notice.
        if (!(old instanceof Lease before
            && now instanceof Lease after
            && before.holder().equals(after.holder()))) {
          everything();
        }
      }
      case RECORDS -> recordsChanged(old, now, cluster);
      default -> {}
    }
  }

  Set<ObjectId> drain(Cluster cluster) {
    Set<ObjectId> affected = everything ? cluster.everyId() : neighbourhood();
    if (!everything && cluster.count(Kind.CERTIFICATE_REQUEST) > 0) {
      addRequests(affected, cluster);
    }
    everything = false;
    // Clearing a set costs as much as it once held.
    changed = new HashSet<>();
    formerTokens = new HashSet<>();
    return affected;
  }

  private Set<ObjectId> neighbourhood() {
    Set<ObjectId> affected = new HashSet<>(changed);
    List<ObjectId> frontier = new ArrayList<>(changed);
    for (int hop = 0; hop < HOPS; hop++) {
      List<ObjectId> next = new ArrayList<>();
      Consumer<ObjectId> reached =
          id -> {
            if (affected.add(id)) {
              next.add(id);
            }
          };
      frontier.forEach(id -> index.forEachTouchedBy(id, reached));
      if (hop == 0) {
        formerTokens.forEach(token -> index.forEachTouchedBy(token, reached));
      }
      frontier = next;
    }
    return affected;
  }

  /** A pending request is looked at again when anything of its name changes. */
  private void addRequests(Set<ObjectId> affected, Cluster cluster) {
    Set<String> tokens = new HashSet<>(formerTokens);
    affected.forEach(id -> index.forEachToken(id, tokens::add));
    for (String token : tokens) {
      cluster
          .referrers(
              CertificateRequest.group(CertificateRequest.State.PENDING, token),
              CertificateRequest.class)
          .forEach(request -> affected.add(request.id()));
    }
  }

  private static boolean onlyStatusDiffers(Policy before, Policy after) {
    return before.equals(
        new Policy(
            after.meta(),
            after.generation(),
            after.match(),
            after.trustNodeLabels(),
            after.keys(),
            after.allowsDisruption(),
            before.status()));
  }

  private void recordsChanged(
      @Nullable ClusterObject old, @Nullable ClusterObject now, Cluster cluster) {
    if (old instanceof ClusterObject.Malformed || now instanceof ClusterObject.Malformed) {
      everything();
      return;
    }
    Map<String, Set<Owned>> before =
        old instanceof Records records ? records.byNodeUid() : Map.of();
    Map<String, Set<Owned>> after = now instanceof Records records ? records.byNodeUid() : Map.of();
    Stream.concat(before.keySet().stream(), after.keySet().stream())
        .filter(uid -> !Objects.equals(before.get(uid), after.get(uid)))
        .forEach(uid -> cluster.nodeWithUid(uid).ifPresent(changed::add));
  }
}
