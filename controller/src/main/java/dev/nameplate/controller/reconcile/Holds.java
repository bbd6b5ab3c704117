package dev.nameplate.controller.reconcile;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ObjectId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Keeps objects from being planned between our write and the watch's news of it, when the mirror is
 * known to be old. A hold that outlasts a failed write is its back-off.
 */
final class Holds {
  /** The objects of one plan. */
  static final class Hold {
    private final Set<ObjectId> objects;
    private final Set<ObjectId> waiting = new HashSet<>();

    /** Filled by the threads that write, and read once they have finished. */
    private final Map<ObjectId, List<String>> superseded = new ConcurrentHashMap<>();

    private Instant earliest = Instant.MAX;
    private Instant latest = Instant.MAX;

    private Hold(Set<ObjectId> objects) {
      this.objects = objects;
    }

    void supersede(ObjectId id, String version) {
      superseded.computeIfAbsent(id, unused -> new ArrayList<>(2)).add(version);
    }
  }

  private final Map<ObjectId, Hold> held = new HashMap<>();
  private final Cluster cluster;
  private final Consumer<Set<ObjectId>> released;

  Holds(Cluster cluster, Consumer<Set<ObjectId>> released) {
    this.cluster = cluster;
    this.released = released;
  }

  boolean isHeld(ObjectId id) {
    return held.containsKey(id);
  }

  /**
   * Empty if one of the objects is held; the subject is then handed back on that hold's release.
   */
  Optional<Hold> take(ObjectId subject, Set<ObjectId> objects) {
    for (ObjectId id : objects) {
      Hold other = held.get(id);
      if (other != null) {
        other.waiting.add(subject);
        return Optional.empty();
      }
    }
    Hold hold = new Hold(objects);
    hold.waiting.add(subject);
    objects.forEach(id -> held.put(id, hold));
    return Optional.of(hold);
  }

  /**
   * The hold ends between these times, as soon as the mirror is past every version that was written
   * on.
   */
  void finish(Hold hold, Instant earliest, Instant latest) {
    hold.earliest = earliest;
    hold.latest = latest;
    review(hold);
  }

  void seen(ObjectId id) {
    Hold hold = held.get(id);
    if (hold != null) {
      review(hold);
    }
  }

  void reviewAll() {
    Set.copyOf(held.values()).forEach(this::review);
  }

  private void review(Hold hold) {
    Instant now = Instant.now();
    if (!now.isBefore(hold.earliest) && (!now.isBefore(hold.latest) || isSeen(hold))) {
      hold.objects.forEach(held::remove);
      released.accept(hold.waiting);
    }
  }

  private boolean isSeen(Hold hold) {
    for (Map.Entry<ObjectId, List<String>> entry : hold.superseded.entrySet()) {
      if (entry.getValue().contains(cluster.version(entry.getKey()))) {
        return false;
      }
    }
    return true;
  }
}
