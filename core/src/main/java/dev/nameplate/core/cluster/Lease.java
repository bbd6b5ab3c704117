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

  public boolean isCloudControllers() {
    return IdReader.named(name()).orElse(null) == IdReader.CLOUD_CONTROLLER;
  }
}
