package dev.nameplate.core.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A BareMetalHost. Its consumer is an OpenShift Machine or a Metal3Machine. */
public record Host(
    Meta meta,
    @Nullable ObjectId consumer,
    String state,
    String bootMac,
    @Nullable Hardware hardware)
    implements ClusterObject {
  /** What inspection found. */
  public record Hardware(String hostname, String serial, List<String> macs, List<String> ips) {}

  /** A HardwareData, which has its host's name and replaces the host's own copy. */
  public record Inspection(Meta meta, Hardware hardware) implements ClusterObject {}

  /** A Machine that gets a providerID any earlier is marked Failed by its controller. */
  public boolean isProvisioned() {
    return state.equals("provisioned")
        || state.equals("externally provisioned")
        || state.equals("unmanaged");
  }
}
