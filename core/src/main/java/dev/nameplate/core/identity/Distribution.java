package dev.nameplate.core.identity;

import java.util.Locale;

/** What starts kubelet on a machine. */
public enum Distribution {
  KUBEADM,
  K3S,
  RKE2,
  OPENSHIFT;

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
