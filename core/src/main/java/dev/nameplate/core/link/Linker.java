package dev.nameplate.core.link;

import static java.util.Objects.requireNonNull;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.link.Evidence.Signal;
import dev.nameplate.core.link.Evidence.Weight;
import dev.nameplate.core.link.TraitIndex.Side;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which Machine, or which instance, a Node is. */
public final class Linker {
  private final Cluster cluster;
  private final TraitIndex index;
  private final Side counterparts;

  public Linker(Cluster cluster, TraitIndex index, Side counterparts) {
    this.cluster = cluster;
    this.index = index;
    this.counterparts = counterparts;
  }

  public Link link(ObjectId node) {
    List<Candidate> candidates = candidates(node);
    List<Candidate> best = best(candidates);
    if (best.size() > 1) {
      return new Link.Contradicted(best);
    }
    if (best.size() == 1) {
      List<String> rivals = rivals(node, best.get(0));
      return rivals.isEmpty()
          ? new Link.Proven(best.get(0))
          : new Link.Contested(best.get(0), rivals);
    }
    List<Candidate> refuted =
        candidates.stream()
            .filter(
                candidate ->
                    candidate.isRefuted()
                        && (candidate.isSupported() || candidate.has(Signal.NODE_REF)))
            .toList();
    if (!refuted.isEmpty()) {
      return new Link.Contradicted(refuted);
    }
    return new Link.Unproven(
        candidates.stream()
            .filter(
                candidate ->
                    !candidate.isRefuted()
                        && holder(candidate.id()).map(node.name()::equals).orElse(true))
            .toList());
  }

  /** Everything that has any evidence in its favour, the refuted included. */
  public List<Candidate> candidates(ObjectId node) {
    List<Candidate> candidates = new ArrayList<>(1);
    for (ObjectId id : index.sharing(node, counterparts)) {
      Candidate candidate =
          new Candidate(
              id,
              new Comparison(
                      index,
                      counterparts,
                      node.name(),
                      requireNonNull(index.traits(node)),
                      requireNonNull(index.traits(id)))
                  .evidence());
      if (candidate.has(Weight.STRONG)
          || candidate.has(Weight.WEAK)
          || candidate.has(Weight.NONE)) {
        candidates.add(candidate);
      }
    }
    return candidates;
  }

  /** The Nodes whose verdict is about this Machine or instance, with that verdict. */
  public SortedMap<ObjectId, Link> claimants(ObjectId counterpart) {
    SortedMap<ObjectId, Link> claimants = new TreeMap<>();
    for (ObjectId node : index.sharing(counterpart, Side.NODES)) {
      Link link = link(node);
      if (link.candidates().stream().anyMatch(candidate -> candidate.id().equals(counterpart))) {
        claimants.put(node, link);
      }
    }
    return claimants;
  }

  /** The Machines or instances that have exactly this name. */
  public List<ObjectId> named(String name) {
    return index.holding(name, counterparts).stream()
        .filter(id -> namesOf(id).contains(name))
        .toList();
  }

  /** Every name that the record of a Machine or instance gives it. */
  public Set<String> namesOf(ObjectId counterpart) {
    Traits traits = index.traits(counterpart);
    if (traits == null) {
      return Set.of();
    }
    return traits.declaredNode().isEmpty()
        ? traits.names()
        : Stream.concat(traits.names().stream(), Stream.of(traits.declaredNode()))
            .collect(Collectors.toSet());
  }

  /**
   * Whether nodelink could link a Node to this Machine, by address, whatever else speaks against
   * it.
   */
  public boolean hasNodeAtAddressOf(ObjectId counterpart) {
    return requireNonNull(index.traits(counterpart)).ips().stream()
        .anyMatch(ip -> !index.holding(Traits.ipToken(ip), Side.NODES).isEmpty());
  }

  private List<Candidate> best(List<Candidate> candidates) {
    List<Candidate> sufficient = candidates.stream().filter(this::suffices).toList();
    if (sufficient.size() < 2) {
      return sufficient;
    }
    List<Candidate> active =
        sufficient.stream().filter(candidate -> !isMirror(candidate, sufficient)).toList();
    List<Candidate> firm = active.stream().filter(Linker::isFirm).toList();
    return firm.isEmpty() ? active : firm;
  }

  private boolean suffices(Candidate candidate) {
    // Clusters of one management cluster can share names and addresses.
    return candidate.isSupported()
        && !candidate.isRefuted()
        && (candidate.has(Weight.STRONG)
            || candidate.id().kind() != Kind.CAPI_MACHINE
            || !cluster.managesSeveralClusters());
  }

  private static boolean isFirm(Candidate candidate) {
    return candidate.has(Weight.STRONG) || candidate.has(Signal.NODE_REF);
  }

  /** While OpenShift moves to Cluster API, each Machine has a paused copy in the other API. */
  private boolean isMirror(Candidate candidate, List<Candidate> all) {
    return isPaused(candidate)
        && all.stream()
            .anyMatch(
                other ->
                    other.id().kind() != candidate.id().kind()
                        && (!isPaused(other) || other.id().kind() == Kind.MACHINE));
  }

  private boolean isPaused(Candidate candidate) {
    return cluster.find(candidate.id(), Machine.class).filter(Machine::paused).isPresent();
  }

  private List<String> rivals(ObjectId node, Candidate mine) {
    Optional<String> holder = holder(mine.id());
    if (holder.isPresent() && !holder.get().equals(node.name())) {
      return List.of(holder.get());
    }
    List<String> rivals = new ArrayList<>();
    for (ObjectId other : index.sharing(mine.id(), Side.NODES)) {
      if (!other.equals(node)
          && best(candidates(other)).stream()
              .anyMatch(
                  theirs ->
                      theirs.id().equals(mine.id())
                          && contests(other, theirs, node, mine, holder.isPresent()))) {
        rivals.add(other.name());
      }
    }
    return rivals;
  }

  private boolean contests(
      ObjectId rival, Candidate theirs, ObjectId node, Candidate mine, boolean holds) {
    boolean betterNamed = theirs.isNamed() && !mine.isNamed();
    // nodelink hands nodeRef to the latest claimant, so holding it does not prove being first.
    if (holds) {
      return betterNamed && !created(rival).isAfter(created(node));
    }
    return betterNamed || theirs.has(Weight.STRONG) || !mine.has(Weight.STRONG);
  }

  /** The Node that keeps a Machine until its UID is gone. Cluster API never moves a nodeRef. */
  private Optional<String> holder(ObjectId counterpart) {
    Machine.NodeRef ref = requireNonNull(index.traits(counterpart)).nodeRef();
    return ref != null
            && (counterpart.kind() == Kind.CAPI_MACHINE
                || cluster
                    .node(ref.name())
                    .filter(node -> ref.isTo(node.name(), node.meta().uid()))
                    .isPresent())
        ? Optional.of(ref.name())
        : Optional.empty();
  }

  private Instant created(ObjectId node) {
    return cluster.node(node.name()).orElseThrow().meta().created();
  }
}
