package dev.nameplate.core.cluster;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A MachineConfigPool. One without a selector has no Nodes. */
public record Pool(Meta meta, @Nullable Selector nodeSelector) implements ClusterObject {
  public boolean matches(Map<String, String> labels) {
    return nodeSelector != null
        && !nodeSelector.requirements().isEmpty()
        && nodeSelector.matches(labels);
  }
}
