package dev.nameplate.controller.watch;

import dev.nameplate.cluster.Observed;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.inventory.Inventory;
import java.util.List;

/** News of one kind of object, from an informer or the cloud. */
public sealed interface Update {
  /**
   * Part of a {@link Whole} that may follow, so that it can be indexed while the rest is listed.
   */
  record Page(Kind kind, List<Observed> objects) implements Update {}

  /** Replaces all that was known of the kind. */
  record Whole(Kind kind, Coverage coverage, List<Observed> objects) implements Update {}

  /**
   * @param isNews false if only the version differs, as after a heartbeat
   */
  record Put(Observed observed, boolean isNews) implements Update {}

  record Removed(ObjectId id) implements Update {}

  record OfCloud(Inventory inventory) implements Update {}

  /** The watch broke, so what is known may be old until the next {@link Whole}. */
  record Interrupted(Kind kind) implements Update {}
}
