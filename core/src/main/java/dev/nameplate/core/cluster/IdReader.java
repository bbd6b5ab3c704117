package dev.nameplate.core.cluster;

import java.util.Optional;

/** A program that acts on providerIDs, known by the name of its Lease or Pod. */
public enum IdReader {
  CLOUD_CONTROLLER,
  AUTOSCALER,
  LOAD_BALANCER_CONTROLLER;

  public static Optional<IdReader> named(String name) {
    // OpenShift's operator of that name runs also where there is no cloud controller.
    if (name.contains("operator") || name.startsWith("helm-install-")) {
      return Optional.empty();
    }
    // The stock name is cloud-controller-manager; providers add their own to it.
    if (name.contains("cloud-controller") || name.contains("cloud-provider")) {
      return Optional.of(CLOUD_CONTROLLER);
    }
    if (name.contains("cluster-autoscaler") || name.startsWith("karpenter")) {
      return Optional.of(AUTOSCALER);
    }
    return name.contains("aws-load-balancer-controller")
        ? Optional.of(LOAD_BALANCER_CONTROLLER)
        : Optional.empty();
  }
}
