package dev.nameplate.core.node;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A providerID exactly as it is spelt. A cluster can hold any text here, so reading one never
 * fails; the factories make only what each scheme's reader accepts.
 */
public record ProviderId(String value) {
  public ProviderId {
    if (value.isEmpty()) {
      throw new IllegalArgumentException("a providerID is not empty");
    }
  }

  public static ProviderId openStack(String region, String uuid) {
    return checked("openstack://" + region + "/" + uuid);
  }

  public static ProviderId aws(String zone, String instanceId) {
    return checked("aws:///" + zone + "/" + instanceId);
  }

  public static ProviderId bareMetalHost(String namespace, String host, String hostUid) {
    return checked("baremetalhost:///" + namespace + "/" + host + "/" + hostUid);
  }

  public static ProviderId metal3(String namespace, String host, String metal3Machine) {
    return checked("metal3://" + namespace + "/" + host + "/" + metal3Machine);
  }

  public static ProviderId oVirt(String vmId) {
    return checked("ovirt://" + vmId);
  }

  /** An ID that we are about to write, which must fit its scheme. */
  public static ProviderId checked(String value) {
    ProviderId id = new ProviderId(value);
    if (!id.isWellFormed()) {
      throw new IllegalArgumentException(
          "'" + value + "' does not have the form " + id.scheme().form());
    }
    return id;
  }

  /** The text before {@code ://}, or nothing. */
  public String schemeName() {
    int end = value.indexOf("://");
    return end < 0 ? "" : value.substring(0, end).toLowerCase(Locale.ROOT);
  }

  public Scheme scheme() {
    return Scheme.named(schemeName());
  }

  public boolean isWellFormed() {
    return scheme().fits(value);
  }

  /** The non-empty parts after the scheme. */
  public List<String> segments() {
    int end = value.indexOf("://");
    List<String> segments = new ArrayList<>();
    for (String part : value.substring(end < 0 ? 0 : end + 3).split("/", -1)) {
      if (!part.isBlank()) {
        segments.add(part.strip());
      }
    }
    return segments;
  }

  /** One text for every spelling of this instance's ID. */
  public String instanceKey() {
    List<String> segments = segments();
    if (segments.isEmpty()) {
      return value;
    }
    String last = segments.get(segments.size() - 1);
    String instance =
        switch (scheme()) {
          case OPENSTACK, AWS, OVIRT, VSPHERE ->
              HardwareUuid.parse(last).map(HardwareUuid::key).orElse(last);
          case BAREMETALHOST -> String.join("/", segments.subList(0, Math.min(2, segments.size())));
          default -> String.join("/", segments);
        };
    // The AWS cloud controller also accepts a bare instance ID.
    String scheme = schemeName().isEmpty() && last.startsWith("i-") ? "aws" : schemeName();
    return scheme + ":" + instance.toLowerCase(Locale.ROOT);
  }

  public boolean sameInstance(ProviderId other) {
    return value.equals(other.value)
        || (instanceKey().equals(other.instanceKey()) && !namesAnotherHostObject(other));
  }

  /** The SMBIOS UUID that this instance has, where the scheme tells it. */
  public Optional<HardwareUuid> hardwareUuid() {
    List<String> segments = segments();
    return scheme().namesHardwareUuid() && !segments.isEmpty()
        ? HardwareUuid.parse(segments.get(segments.size() - 1))
        : Optional.empty();
  }

  /** What the Cluster API autoscaler indexes by: the last segment, but all of a scale-set ID. */
  public String autoscalerKey() {
    return scheme() == Scheme.AZURE && value.contains("virtualMachineScaleSets")
        ? value
        : value.substring(value.lastIndexOf('/') + 1);
  }

  @Override
  public String toString() {
    return value;
  }

  /** A host that was re-created under its old name has a new UID, and counts as another. */
  private boolean namesAnotherHostObject(ProviderId other) {
    List<String> mine = segments();
    List<String> theirs = other.segments();
    return scheme() == Scheme.BAREMETALHOST
        && mine.size() > 2
        && theirs.size() > 2
        && !mine.get(2).equalsIgnoreCase(theirs.get(2));
  }
}
