package dev.nameplate.controller.watch;

import dev.nameplate.cluster.Observed;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.ObjectId;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The cluster as the informers have told it. It belongs to the loop's thread. */
public final class Mirror {
  private final Cluster cluster = new Cluster();
  private final List<Kind> watched;
  private final Set<Kind> awaited = EnumSet.noneOf(Kind.class);
  private final Set<ObjectId> removed = new HashSet<>();

  public Mirror(Collection<Kind> watched) {
    this.watched = List.copyOf(watched);
    awaited.addAll(watched);
  }

  public Cluster cluster() {
    return cluster;
  }

  /**
   * Whether every kind is either current or known to be unreadable. Nothing can be judged without
   * Nodes.
   */
  public boolean isComplete() {
    return awaited.isEmpty() && !cluster.isUnknown(Kind.NODE);
  }

  /**
   * @param seen told of each object whose version may have changed
   */
  public void apply(Update update, Consumer<ObjectId> seen) {
    if (update instanceof Update.Put put) {
      put(put.observed(), seen);
    } else if (update instanceof Update.Removed gone) {
      remove(gone.id(), seen);
    } else if (update instanceof Update.OfCloud cloud) {
      cluster.setInventory(cloud.inventory());
    } else if (update instanceof Update.Interrupted interrupted) {
      awaited.add(interrupted.kind());
    } else if (update instanceof Update.Page page && awaited.contains(page.kind())) {
      // Otherwise plans are being made, and must not see a part of the kind.
      page.objects().forEach(observed -> put(observed, seen));
    } else if (update instanceof Update.Whole whole) {
      replace(whole, seen);
    }
  }

  private void replace(Update.Whole whole, Consumer<ObjectId> seen) {
    if (whole.kind() == Kind.NODE && cluster.isUnknown(Kind.NODE)) {
      // After an outage the other informers are about to be back too.
      watched.stream().filter(cluster::isUnknown).forEach(awaited::add);
    }
    cluster.cover(whole.kind(), whole.coverage());
    whole.objects().forEach(observed -> put(observed, seen));
    if (cluster.count(whole.kind()) > whole.objects().size()) {
      Set<ObjectId> missing = new HashSet<>(cluster.ids(whole.kind()));
      whole.objects().forEach(observed -> missing.remove(observed.object().id()));
      missing.forEach(id -> remove(id, seen));
    }
    awaited.remove(whole.kind());
  }

  /** The objects whose plan may differ since the last call, those that are gone included. */
  public Set<ObjectId> drainAffected() {
    Set<ObjectId> affected = cluster.drainAffected();
    affected.addAll(removed);
    removed.clear();
    return affected;
  }

  private void put(Observed observed, Consumer<ObjectId> seen) {
    cluster.put(
        observed.object() instanceof MachineSet set ? withRecord(set) : observed.object(),
        observed.version());
    seen.accept(observed.object().id());
  }

  /** 'kubectl replace' drops our annotation, and its edit would otherwise become the baseline. */
  private MachineSet withRecord(MachineSet set) {
    return cluster
        .find(set.id(), MachineSet.class)
        .filter(old -> set.carried() == null && old.meta().uid().equals(set.meta().uid()))
        .map(
            old ->
                new MachineSet(
                    set.meta(),
                    set.template(),
                    set.machineLabels(),
                    set.selectorLabels(),
                    set.paused(),
                    set.allowsDisruption(),
                    old.carried()))
        .orElse(set);
  }

  private void remove(ObjectId id, Consumer<ObjectId> seen) {
    cluster.remove(id);
    removed.add(id);
    seen.accept(id);
  }
}
