package dev.nameplate.core.identity;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the operator has configured for kubelet, apart from what the agent added. */
public record KubeletSetup(
    @Nullable Distribution distribution,
    @Nullable Sourced<String> name,
    @Nullable Sourced<String> providerId,
    @Nullable Sourced<String> nodeIp,
    Set<String> labelKeys,
    CloudController cloudController) {
  public static final KubeletSetup NONE =
      new KubeletSetup(null, null, null, null, Set.of(), CloudController.NONE);

  /** Who initialises the Node after it registers. */
  public enum CloudController {
    NONE,
    EXTERNAL,
    /** The one in k3s and RKE2, which gives each Node a providerID of its own scheme. */
    BUILT_IN
  }

  public KubeletSetup withNodeIp(Sourced<String> address) {
    return new KubeletSetup(distribution, name, providerId, address, labelKeys, cloudController);
  }
}
