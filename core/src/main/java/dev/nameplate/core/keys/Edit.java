package dev.nameplate.core.keys;

import dev.nameplate.core.cluster.ObjectId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One key added, changed or removed.
 *
 * @param source the object that asks for it
 * @param drift it mends a difference between a MachineSet and its Machine that no edit of ours
 *     explains
 */
public record Edit(
    Key key, @Nullable String from, @Nullable String to, ObjectId source, boolean drift) {
  public Edit(Key key, @Nullable String from, @Nullable String to, ObjectId source) {
    this(key, from, to, source, false);
  }

  @Override
  public String toString() {
    if (to == null) {
      return "remove " + key.show(Objects.requireNonNullElse(from, ""));
    }
    return from == null ? "add " + key.show(to) : "set " + key.show(to) + " (was '" + from + "')";
  }
}
