package dev.nameplate.metadata.vsphere;

import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.metadata.Inquiry;
import dev.nameplate.metadata.PlatformReader;
import dev.nameplate.metadata.host.Dmi;
import dev.nameplate.metadata.source.Document;
import java.util.Locale;
import java.util.Optional;

/** A vSphere VM. It is its BIOS UUID, in the byte order that vCenter shows. */
public final class VSphere implements PlatformReader {
  @Override
  public Platform platform() {
    return Platform.VSPHERE;
  }

  /** A hint only, since Nova and Metal3 also run machines on VMware, and then own them. */
  @Override
  public boolean isHintedBy(Dmi dmi) {
    return dmi.product().toLowerCase(Locale.ROOT).contains("vmware");
  }

  @Override
  public Optional<Sourced<String>> firmwareId(Inquiry inquiry) {
    return inquiry.dmi().uuidAsId();
  }

  @Override
  public Instance.Builder read(Inquiry inquiry) {
    Dmi dmi = inquiry.dmi();
    Sourced<String> id =
        fromSerial(dmi)
            .or(
                () ->
                    inquiry.instanceId() == null
                        ? dmi.uuid().map(VSphere::inBiosOrder)
                        : Optional.empty())
            .orElseGet(() -> inquiry.givenIdOrUuid(Document.UUID_FORM));
    return Instance.on(Platform.VSPHERE)
        .id(id)
        .providerId(ProviderId.checked("vsphere://" + id.value()));
  }

  @Override
  public String remedy() {
    return "give the VM's BIOS UUID as --instance-id";
  }

  /** The serial spells the UUID byte by byte, so it has one order on every hardware version. */
  private static Optional<Sourced<String>> fromSerial(Dmi dmi) {
    String digits =
        dmi.field("product_serial").replaceFirst("(?i)^VMware-", "").replaceAll("[ -]", "");
    return HardwareUuid.parse(
            digits.replaceFirst("^(.{8})(.{4})(.{4})(.{4})(.{12})$", "$1-$2-$3-$4-$5"))
        .map(uuid -> new Sourced<>(uuid.value(), "DMI serial number"));
  }

  /**
   * From hardware version 13 the guest sees the first three groups swapped; the cloud controller
   * assumes so.
   */
  private static Sourced<String> inBiosOrder(HardwareUuid uuid) {
    return new Sourced<>(uuid.swapped().value(), Dmi.UUID_SOURCE);
  }
}
