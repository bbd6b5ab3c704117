package dev.nameplate.agent.settings;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Everything that an operator can tell the agent, by flag, variable or key of the config file. */
public enum Setting {
  ROOT("DIR", "The host's file system (default: /)."),
  CONFIG("FILE", "Default: etc/nameplate/agent.yaml under the root."),
  KUBELET("NAME", "kubeadm, k3s, rke2 or openshift (default: detected)."),
  PLATFORM(
      "NAME",
      "auto (default), openstack, aws, metal3, ovirt, vsphere, azure, gce, hetzner, kubevirt or"
          + " baremetal."),
  METADATA_URL("URL", "Scheme, host and port that replace the platform's own."),
  CONFIG_DRIVE("PATH", "A folder, an image file or a block device."),
  NODE_NAME("NAME", "The node's name. Beats every discovered one."),
  NAME_FROM("SOURCE", "hostname, short-hostname, metadata or instance-id."),
  INSTANCE_ID("ID", "Where the platform cannot tell it."),
  REGION("NAME", "Where the platform cannot tell it."),
  NODE_IP_CIDR("CIDR", "Pick the node IP from this network. Repeat it for dual-stack."),
  NODE_IP_EXCLUDE("CIDR", "Never pick this address or network, such as a virtual IP."),
  NODE_LABEL("KEY=VALUE", "A label for kubelet to register with. Repeatable."),
  PROVIDER_ID("WHEN", "auto (default), always or none."),
  REGIONAL_PROVIDER_ID("BOOL", "On OpenStack, put --region in the providerID."),
  EXTERNAL_CLOUD_PROVIDER("BOOL", "Also hand kubelet --cloud-provider=external."),
  STARTUP_TAINT(
      "BOOL", "Register with a taint that the controller lifts once the Node has its labels."),
  TIMEOUT(
      "DURATION",
      "For all sources together, retries included (default: 30s, or 10s once enrolled)."),
  CLOUD_CONFIG_FILE("FILE", "Your own cloud config. Beats anything generated."),
  CLOUD_CONFIG_DEST("PATH", "Default: etc/kubernetes/cloud.conf under the root."),
  OUTPUT("FORM", "text (default), json or env."),
  DRY_RUN("BOOL", "Show the difference, and write nothing."),
  SAME_MACHINE("BOOL", "After a repair: accept the new hardware, and keep the name and ID.");

  public static final Set<Setting> SHARED =
      Collections.unmodifiableSet(EnumSet.range(ROOT, CLOUD_CONFIG_DEST));
  public static final Set<Setting> OF_IDENTIFY = sharedAnd(OUTPUT);
  public static final Set<Setting> OF_APPLY = sharedAnd(OUTPUT, DRY_RUN);
  public static final Set<Setting> OF_RESET = sharedAnd(DRY_RUN, SAME_MACHINE);

  private final String label;
  private final String description;

  Setting(String label, String description) {
    this.label = label;
    this.description = description;
  }

  public String flag() {
    return "--" + key();
  }

  public String label() {
    return label;
  }

  public String description() {
    return description;
  }

  public boolean isSwitch() {
    return label.equals("BOOL");
  }

  /** Its values may be repeated, or joined by commas. */
  public boolean isList() {
    return this == NODE_IP_CIDR || this == NODE_IP_EXCLUDE || this == NODE_LABEL;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  String variable() {
    return "NAMEPLATE_" + name();
  }

  boolean isPath() {
    return Set.of("DIR", "FILE", "PATH").contains(label);
  }

  private static Set<Setting> sharedAnd(Setting... more) {
    Set<Setting> settings = EnumSet.copyOf(SHARED);
    settings.addAll(List.of(more));
    return Collections.unmodifiableSet(settings);
  }
}
