package dev.nameplate.core.identity;

import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.core.node.IpAddress;
import dev.nameplate.core.node.NodeName;
import dev.nameplate.core.node.ProviderId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an earlier run settled.
 *
 * @param seenAs what tells this machine from another: its instance ID, or without one its SMBIOS
 *     UUID. After a repair it is the new hardware's, while {@code instanceId} stays.
 */
public record Pin(
    Platform platform,
    @Nullable String instanceId,
    @Nullable String seenAs,
    @Nullable HardwareUuid hardware,
    NodeName nodeName,
    @Nullable ProviderId providerId,
    Map<Placement, String> placement,
    Map<String, String> labels,
    List<IpAddress> nodeIps) {
  static final String SOURCE = "an earlier run";

  /**
   * The same node on the operator's word that only its hardware has changed.
   *
   * @param foundId the instance ID that it was held back for, if it was
   */
  public Pin onNewHardware(@Nullable String foundId, @Nullable HardwareUuid now) {
    boolean knownByFirmware =
        hardware != null && seenAs != null && Instance.sameId(seenAs, hardware.value());
    String accepted =
        foundId != null ? foundId : knownByFirmware && now != null ? now.value() : seenAs;
    return new Pin(
        platform, instanceId, accepted, now, nodeName, providerId, placement, labels, nodeIps);
  }

  /** Stands in for a platform that does not answer. */
  Instance remembered() {
    Instance.Builder instance = Instance.on(platform);
    if (instanceId != null) {
      instance.id(new Sourced<>(instanceId, SOURCE));
    }
    labels.forEach(instance::label);
    return instance.build();
  }
}
