package dev.nameplate.core.node;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The providerID schemes whose readers we know, with the form that each reader accepts. */
public enum Scheme {
  OPENSTACK("openstack:///<uuid> or openstack://<region>/<uuid>", "openstack://[^/\\s]*/UUID"),
  AWS("aws:///<zone>/<instance-id>", "aws:///(PART/|/)?(i-[0-9a-f]+|(PART/)?fargate-PART)"),
  AZURE(
      "azure:///subscriptions/<id>/resourceGroups/<group>/providers/…",
      "azure:///(?i:subscriptions/PART/resourceGroups/PART/providers/)\\S+"),
  GCE("gce://<project>/<zone>/<name>", "gce://PART/PART/PART"),
  VSPHERE("vsphere://<uuid>", "vsphere://UUID"),
  OVIRT("ovirt://<vm-id>", "ovirt://UUID"),
  HCLOUD("hcloud://<number>", "hcloud://(bm-)?[0-9]+"),
  HROBOT("hrobot://<number>", "hrobot://[0-9]+"),
  KUBEVIRT("kubevirt://<name>", "kubevirt://[0-9A-Za-z_-]+"),
  BAREMETALHOST(
      "baremetalhost:///<namespace>/<host>/<host-uid>", "baremetalhost:///PART/PART(/PART)?"),
  METAL3("metal3://<namespace>/<host>/<metal3machine>", "metal3://(UUID|PART/PART/PART)"),
  BAREMETAL("baremetal:///<instance-id>", "baremetal:///PART"),
  OTHER("<scheme>://<id>", "[A-Za-z][-+.A-Za-z0-9]*://\\S+");

  private static final Map<String, Scheme> BY_NAME =
      Arrays.stream(values())
          .collect(
              Collectors.toMap(scheme -> scheme.name().toLowerCase(Locale.ROOT), scheme -> scheme));

  private final String form;
  private final Pattern pattern;

  Scheme(String form, String pattern) {
    this.form = form;
    this.pattern =
        Pattern.compile(
            pattern
                .replace("UUID", "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
                .replace("PART", "[^/\\s]+"));
  }

  static Scheme named(String name) {
    return BY_NAME.getOrDefault(name, OTHER);
  }

  public String form() {
    return form;
  }

  /** Whether the ID ends in the UUID that the guest reads from SMBIOS. */
  public boolean namesHardwareUuid() {
    return this == OPENSTACK || this == OVIRT || this == VSPHERE;
  }

  boolean fits(String id) {
    return pattern.matcher(id).matches();
  }
}
