package dev.nameplate.core.cluster;

import static java.util.Objects.requireNonNull;

import dev.nameplate.core.certificates.CertificateRequest;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.inventory.Inventory;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.keys.Records;
import dev.nameplate.core.link.BareMetal;
import dev.nameplate.core.link.Linker;
import dev.nameplate.core.link.TraitIndex;
import dev.nameplate.core.link.TraitIndex.Side;
import dev.nameplate.core.link.Traits;
import dev.nameplate.core.node.ProviderId;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that was observed of one cluster, indexed. It is changed an object at a time, by one thread,
 * and its content never depends on the order of those changes.
 */
public final class Cluster {
  private record Stored(ClusterObject object, String version) {}

  private final Map<Kind, Map<ObjectId, Stored>> objects = new EnumMap<>(Kind.class);
  private final Map<Kind, Coverage> coverage = new EnumMap<>(Kind.class);
  private final Map<ObjectId, Set<ObjectId>> referrers = new HashMap<>();
  private final Map<String, ObjectId> nodesByUid = new HashMap<>();
  private final TraitIndex index = new TraitIndex();
  private final Reach reach = new Reach(index);
  private final Set<ObjectId> builtInCloudNodes = new HashSet<>();
  private int workloadClusters;
  private @Nullable Inventory inventory;

  public Cluster() {
    for (Kind kind : Kind.values()) {
      objects.put(kind, new HashMap<>());
    }
  }

  /** Adds or replaces an object, as seen at this resourceVersion. */
  public void put(ClusterObject object, String version) {
    Stored old = of(object.id().kind()).put(object.id(), new Stored(object, version));
    if (old == null || !old.object().equals(object)) {
      changed(object.id(), old == null ? null : old.object(), object);
    }
  }

  public void remove(ObjectId id) {
    Stored old = of(id.kind()).remove(id);
    if (old != null) {
      changed(id, old.object(), null);
    }
  }

  /** Says how much is known of a kind. One that nothing was said of is not installed. */
  public void cover(Kind kind, Coverage known) {
    if (!known.equals(coverage.put(kind, known))) {
      reach.everything();
    }
  }

  public void setInventory(Inventory latest) {
    if (inventory == null || !inventory.absent().equals(latest.absent())) {
      reach.everything();
    }
    inventory = latest;
    ids(Kind.INSTANCE).stream()
        .filter(id -> !latest.instances().containsKey(id.name()))
        .forEach(this::remove);
    latest.instances().values().forEach(instance -> put(instance, ""));
    cover(
        Kind.INSTANCE,
        latest.problem() == null ? Coverage.READ : new Coverage.Unknown(latest.problem()));
  }

  /** The objects whose plan may differ since the last call. */
  public Set<ObjectId> drainAffected() {
    return reach.drain(this);
  }

  public Optional<Inventory> inventory() {
    return Optional.ofNullable(inventory);
  }

  public Coverage coverage(Kind kind) {
    return coverage.getOrDefault(kind, Coverage.NOT_INSTALLED);
  }

  public boolean isUnknown(Kind kind) {
    return coverage(kind) instanceof Coverage.Unknown;
  }

  /** Empty also for an object that is malformed, unless that is the type asked for. */
  public <T extends ClusterObject> Optional<T> find(@Nullable ObjectId id, Class<T> type) {
    Stored stored = id == null ? null : of(id.kind()).get(id);
    return stored != null && type.isInstance(stored.object())
        ? Optional.of(type.cast(stored.object()))
        : Optional.empty();
  }

  public Optional<Node> node(String name) {
    return find(ObjectId.node(name), Node.class);
  }

  public Optional<ObjectId> nodeWithUid(String uid) {
    return Optional.ofNullable(nodesByUid.get(uid));
  }

  /** In the order of their IDs. */
  public <T extends ClusterObject> List<T> all(Kind kind, Class<T> type) {
    return of(kind).values().stream()
        .map(Stored::object)
        .filter(type::isInstance)
        .map(type::cast)
        .sorted(Comparator.comparing(ClusterObject::id))
        .toList();
  }

  public List<ObjectId> ids(Kind kind) {
    return of(kind).keySet().stream().sorted().toList();
  }

  /** Of every kind, in no order. */
  public Set<ObjectId> everyId() {
    Set<ObjectId> all = new HashSet<>();
    objects.values().forEach(ofKind -> all.addAll(ofKind.keySet()));
    return all;
  }

  public int count(Kind kind) {
    return of(kind).size();
  }

  /** The resourceVersion last seen, or nothing. */
  public String version(ObjectId id) {
    Stored stored = of(id.kind()).get(id);
    return stored == null ? "" : stored.version();
  }

  /** A MachineSet's Machines, a consumer's hosts, and so on: the objects that point at this one. */
  public <T extends ClusterObject> List<T> referrers(ObjectId id, Class<T> type) {
    return referrers.getOrDefault(id, Set.of()).stream()
        .flatMap(referrer -> find(referrer, type).stream())
        .toList();
  }

  public Linker machineLinks() {
    return new Linker(this, index, Side.MACHINES);
  }

  public Linker instanceLinks() {
    return new Linker(this, index, Side.INSTANCES);
  }

  /** The Nodes whose providerID names this instance, however it is spelt. */
  public List<ObjectId> nodesWith(ProviderId id) {
    return index.withInstance(id, Side.NODES);
  }

  /** The Machines that have, or will get, the providerID of this instance. */
  public List<ObjectId> machinesWith(ProviderId id) {
    return index.withInstance(id, Side.MACHINES);
  }

  /** The listed instances that this providerID names. */
  public List<ObjectId> instancesWith(ProviderId id) {
    return index.withInstance(id, Side.INSTANCES);
  }

  public boolean hasBuiltInCloudController() {
    return !builtInCloudNodes.isEmpty();
  }

  public boolean managesSeveralClusters() {
    return workloadClusters > 1;
  }

  public Set<Owned> owned(Node node) {
    String uid = node.meta().uid();
    return find(Records.shardOf(uid), Records.class)
        .map(records -> records.byNodeUid().get(uid))
        .orElse(Set.of());
  }

  private Map<ObjectId, Stored> of(Kind kind) {
    return requireNonNull(objects.get(kind));
  }

  private void changed(ObjectId id, @Nullable ClusterObject old, @Nullable ClusterObject now) {
    boolean several = managesSeveralClusters();
    boolean builtIn = hasBuiltInCloudController();
    if (now instanceof Node node && node.showsBuiltInCloudController()) {
      builtInCloudNodes.add(id);
    } else {
      builtInCloudNodes.remove(id);
    }
    references(old).forEach(target -> unrefer(target, id));
    references(now).forEach(target -> refer(target, id));
    if (several != managesSeveralClusters() || builtIn != hasBuiltInCloudController()) {
      reach.everything();
    }
    reach.changed(id, old, now, this);
    switch (id.kind()) {
      case NODE -> {
        if (old != null) {
          nodesByUid.remove(old.meta().uid());
        }
        if (now != null) {
          nodesByUid.put(now.meta().uid(), id);
        }
        reach.moved(id, index.set(id, now instanceof Node node ? Traits.of(node) : null));
      }
      case INSTANCE ->
          reach.moved(
              id, index.set(id, now instanceof Instance instance ? Traits.of(instance) : null));
      case MACHINE, CAPI_MACHINE, METAL3_MACHINE -> reindexMachine(id);
      case HOST -> Stream.concat(references(old), references(now)).forEach(this::reindexMachine);
      case HARDWARE_DATA ->
          find(id.sibling(Kind.HOST, id.name()), Host.class)
              .map(Host::consumer)
              .ifPresent(this::reindexMachine);
      default -> {}
    }
  }

  private void reindexMachine(ObjectId id) {
    if (id.kind() == Kind.METAL3_MACHINE) {
      referrers(id, Machine.class).forEach(machine -> reindexMachine(machine.id()));
    } else {
      reach.moved(
          id,
          index.set(
              id,
              find(id, Machine.class)
                  .map(machine -> Traits.of(machine, BareMetal.of(machine, this).orElse(null)))
                  .orElse(null)));
    }
  }

  private void refer(ObjectId target, ObjectId from) {
    if (target.kind() == Kind.CAPI_CLUSTER && !referrers.containsKey(target)) {
      workloadClusters++;
    }
    referrers.computeIfAbsent(target, unused -> new TreeSet<>()).add(from);
  }

  private void unrefer(ObjectId target, ObjectId from) {
    referrers.computeIfPresent(
        target, (unused, ids) -> ids.remove(from) && ids.isEmpty() ? null : ids);
    if (target.kind() == Kind.CAPI_CLUSTER && !referrers.containsKey(target)) {
      workloadClusters--;
    }
  }

  private static Stream<ObjectId> references(@Nullable ClusterObject object) {
    if (object instanceof Host host) {
      return Stream.ofNullable(host.consumer());
    }
    if (object instanceof CertificateRequest request) {
      return Stream.of(CertificateRequest.group(request.state(), request.nodeName()));
    }
    if (object instanceof Machine machine) {
      return machine.isClusterApi()
          ? Stream.concat(
              Stream.ofNullable(machine.infrastructure()),
              Stream.of(machine.id().sibling(Kind.CAPI_CLUSTER, machine.clusterName())))
          : Stream.ofNullable(machine.owner());
    }
    return Stream.empty();
  }
}
