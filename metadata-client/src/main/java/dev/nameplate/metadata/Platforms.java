package dev.nameplate.metadata;

import static java.util.Objects.requireNonNull;

import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Placement;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.identity.Sighting;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.metadata.aws.Aws;
import dev.nameplate.metadata.azure.Azure;
import dev.nameplate.metadata.baremetal.BareMetal;
import dev.nameplate.metadata.gce.Gce;
import dev.nameplate.metadata.hetzner.Hetzner;
import dev.nameplate.metadata.kubevirt.KubeVirt;
import dev.nameplate.metadata.metal3.Metal3;
import dev.nameplate.metadata.openstack.OpenStack;
import dev.nameplate.metadata.ovirt.OVirt;
import dev.nameplate.metadata.source.Unreadable;
import dev.nameplate.metadata.vsphere.VSphere;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds out, offline, which platform a machine is on, and then asks that platform. */
public final class Platforms {
  private static final List<PlatformReader> READERS =
      List.of(
          new Metal3(),
          new KubeVirt(),
          new OpenStack(),
          new Aws(),
          new OVirt(),
          new Azure(),
          new Gce(),
          new Hetzner(),
          new VSphere(),
          new BareMetal());

  private Platforms() {}

  /**
   * @param chosen the operator's choice, or null to detect it
   */
  public static Sighting look(Inquiry inquiry, @Nullable Platform chosen) {
    Optional<PlatformReader> reader;
    try {
      reader = chosen == null ? detect(inquiry) : first(each -> each.platform() == chosen);
    } catch (Unreadable drive) {
      return new Sighting.Unseen(
          Platform.UNKNOWN,
          AgentCode.INSTANCE_UNREADABLE.error(
              drive.getMessage(), "repair or detach the drive, or give --platform"),
          null);
    }
    return reader.map(found -> ask(found, inquiry)).orElseGet(() -> unknown(inquiry));
  }

  private static Optional<PlatformReader> detect(Inquiry inquiry) {
    return first(reader -> reader.isNamedBy(inquiry.dmi()))
        .or(() -> inquiry.driveKeys().flatMap(keys -> first(reader -> reader.wrote(keys))))
        .or(() -> first(reader -> reader.isHintedBy(inquiry.dmi())));
  }

  private static Optional<PlatformReader> first(Predicate<PlatformReader> matching) {
    return READERS.stream().filter(matching).findFirst();
  }

  private static Sighting ask(PlatformReader reader, Inquiry inquiry) {
    Optional<Sourced<String>> firmware = reader.firmwareId(inquiry);
    try {
      Instance instance = withRegion(reader.read(inquiry), inquiry);
      Sourced<String> id = requireNonNull(instance.id());
      firmware.ifPresent(live -> Disagreement.check(live, id));
      if (inquiry.instanceId() != null) {
        Disagreement.check(id, inquiry.instanceId());
      }
      return new Sighting.Seen(instance);
    } catch (Disagreement disagreement) {
      return disagreement.sighting(reader.platform());
    } catch (Unreadable problem) {
      return new Sighting.Unseen(
          reader.platform(),
          AgentCode.INSTANCE_UNREADABLE.error(problem.getMessage(), reader.remedy()),
          firmware.orElse(null));
    }
  }

  private static Sighting unknown(Inquiry inquiry) {
    Finding finding =
        AgentCode.PLATFORM_UNKNOWN.info(
            "neither the firmware nor a config drive names a known platform, so the node gets no"
                + " providerID",
            "give --platform; for a physical machine that nothing else manages, --platform"
                + " baremetal");
    return new Sighting.Seen(withRegion(Instance.on(Platform.UNKNOWN).finding(finding), inquiry));
  }

  private static Instance withRegion(Instance.Builder instance, Inquiry inquiry) {
    if (inquiry.region() != null) {
      instance.place(Placement.REGION, inquiry.region().value(), inquiry.region().source());
    }
    return instance.build();
  }
}
