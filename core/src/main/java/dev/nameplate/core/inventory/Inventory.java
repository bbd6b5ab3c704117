package dev.nameplate.core.inventory;

import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Scheme;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a cloud said at one time.
 *
 * @param scheme the scheme of the providerIDs that it can answer for
 * @param instances by instance ID, in lower case
 * @param absent the IDs that it said, when asked for each, do not exist
 * @param problem why the listing is not whole, or may be of the wrong scope; then nothing looks up
 *     as absent
 * @param unanswered why it gave no answer for an ID, where the listing is not the reason
 * @param region the one region that a cloud controller with the same settings serves, if known
 */
public record Inventory(
    Scheme scheme,
    Map<String, Instance> instances,
    Set<String> absent,
    @Nullable String problem,
    Map<String, String> unanswered,
    String region) {
  public Inventory(
      Scheme scheme,
      Map<String, Instance> instances,
      Set<String> absent,
      @Nullable String problem) {
    this(scheme, instances, absent, problem, Map.of(), "");
  }

  public Lookup lookup(String instanceId) {
    Instance instance = instances.get(instanceId);
    if (instance != null) {
      return new Lookup.Present(instance);
    }
    return absent.contains(instanceId) && problem == null
        ? new Lookup.Absent()
        : new Lookup.Unknown(
            unanswered.getOrDefault(
                instanceId, problem == null ? "the cloud has not been asked for it yet" : problem));
  }

  /** The instance that a providerID names, if it is of that cloud. */
  public static Optional<String> instanceId(Scheme scheme, @Nullable ProviderId id) {
    if (id == null || id.scheme() != scheme || !id.isWellFormed()) {
      return Optional.empty();
    }
    return id.segments().stream()
        .reduce((earlier, later) -> later)
        .map(last -> last.toLowerCase(Locale.ROOT));
  }
}
