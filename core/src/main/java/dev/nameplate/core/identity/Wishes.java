package dev.nameplate.core.identity;

import dev.nameplate.core.node.NodeName;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the operator asked of the agent. A null name policy is the distribution's default. */
public record Wishes(
    @Nullable Sourced<NodeName> name,
    @Nullable NameFrom nameFrom,
    IdPolicy providerId,
    NodeIps nodeIps,
    Map<String, String> labels,
    boolean startupTaint,
    boolean externalCloudProvider) {
  /** Where a name comes from when nobody has chosen one. */
  public enum NameFrom {
    HOSTNAME,
    SHORT_HOSTNAME,
    METADATA,
    INSTANCE_ID
  }

  /** When kubelet is handed a providerID. */
  public enum IdPolicy {
    AUTO,
    ALWAYS,
    NONE
  }
}
