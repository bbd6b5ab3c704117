package dev.nameplate.controller.reconcile;

import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The objects to plan, each once. A Node that has just joined does not wait behind a change to
 * thousands.
 */
final class WorkQueue {
  private static final int MOST_FRESH = 200;

  private final Set<ObjectId> fresh = new LinkedHashSet<>();
  private final Set<ObjectId> bulk = new LinkedHashSet<>();
  private final Set<ObjectId> last = new LinkedHashSet<>();

  void add(Collection<ObjectId> objects) {
    List<ObjectId> ids = new ArrayList<>(objects.size());
    // A policy's status sums the Nodes' plans, so it follows them.
    objects.forEach(id -> (id.kind() == Kind.POLICY ? last : ids).add(id));
    if (ids.size() <= MOST_FRESH) {
      fresh.addAll(ids);
    } else {
      // A MachineSet's record goes before the edits that it covers.
      ids.stream().filter(id -> id.kind() == Kind.MACHINE_SET).forEach(fresh::add);
      ids.stream().filter(id -> id.kind() == Kind.NODE).forEach(bulk::add);
      bulk.addAll(ids);
    }
  }

  /** For work that no pod waits for. */
  void addLast(ObjectId id) {
    last.add(id);
  }

  boolean hasBacklog() {
    return !bulk.isEmpty();
  }

  int size() {
    return fresh.size() + bulk.size() + last.size();
  }

  ObjectId take() {
    ObjectId id = (!fresh.isEmpty() ? fresh : !bulk.isEmpty() ? bulk : last).iterator().next();
    fresh.remove(id);
    bulk.remove(id);
    last.remove(id);
    return id;
  }
}
