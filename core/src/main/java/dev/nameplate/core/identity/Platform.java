package dev.nameplate.core.identity;

import java.util.Locale;

/** Where a machine runs. */
public enum Platform {
  OPENSTACK,
  AWS,
  METAL3,
  OVIRT,
  VSPHERE,
  AZURE,
  GCE,
  HETZNER,
  KUBEVIRT,
  BAREMETAL,
  UNKNOWN;

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
