package dev.nameplate.core.plan;

import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.keys.Owned;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to write for one object, in order, and what stays wrong with it afterwards.
 *
 * @param ownership for a Node, what our records should say of it
 */
public record Plan(
    ObjectId subject,
    List<Change> changes,
    List<Finding> findings,
    Disruption disruption,
    @Nullable Ownership ownership,
    PolicyOutcome policies) {
  /** Whether the plan has disruptive edits that an administrator consented to. */
  public enum Disruption {
    NONE,
    WAITS_FOR_TURN,
    INCLUDED
  }

  /**
   * @param recordFirst a crash after the changes would lose track of a key, unless this is stored
   *     before them
   */
  public record Ownership(String nodeUid, Set<Owned> owned, boolean recordFirst) {}

  /** The policies that match a Node, and by policy the conflicts that it shows. */
  public record PolicyOutcome(Set<String> matched, Map<String, Set<String>> conflicts) {
    public static final PolicyOutcome NONE = new PolicyOutcome(Set.of(), Map.of());
  }

  public static Plan of(ObjectId subject, List<Change> changes, List<Finding> findings) {
    return new Plan(subject, changes, findings, Disruption.NONE, null, PolicyOutcome.NONE);
  }
}
