package dev.nameplate.core.cluster;

import java.time.Instant;

/** A leader's Lease: the sign that a controller runs. */
public record Lease(Meta meta, String holder, Instant expires) implements ClusterObject {
  public static boolean cloudControllerRuns(Cluster cluster, Instant now) {
    return cluster.all(Kind.LEASE, Lease.class).stream()
        .anyMatch(lease -> lease.isCloudControllers() && lease.isHeld(now));
  }

  public boolean isHeld(Instant now) {
    return !holder.isEmpty() && now.isBefore(expires);
  }

  /** The stock name is {@code cloud-controller-manager}; providers add their own to it. */
  public boolean isCloudControllers() {
    return name().contains("cloud-controller") || name().contains("cloud-provider");
  }
}
