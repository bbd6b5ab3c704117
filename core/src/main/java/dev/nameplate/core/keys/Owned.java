package dev.nameplate.core.keys;

import org.jspecify.annotations.Nullable;

/**
 * A key and value that is ours to remove from a Node: one that we added for a policy, or one that
 * its Machine declared.
 *
 * @param grant the policy that it came from; none means the Machine
 */
public record Owned(Key key, String value, @Nullable Grant grant) {
  /**
   * What must be remembered of a policy once it is edited or gone.
   *
   * @param definitionUid the UID of the CRD that held it; empty if that could never be read
   * @param selector the fingerprint of the selector that the Node met
   */
  public record Grant(
      String policy, String definitionUid, String selector, boolean allowedDisruption) {}
}
