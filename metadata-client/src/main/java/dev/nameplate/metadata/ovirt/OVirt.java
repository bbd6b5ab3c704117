package dev.nameplate.metadata.ovirt;

import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.metadata.Inquiry;
import dev.nameplate.metadata.PlatformReader;
import dev.nameplate.metadata.host.Dmi;
import dev.nameplate.metadata.source.Document;
import dev.nameplate.metadata.source.Unreadable;
import java.util.Optional;

/**
 * An oVirt or RHV VM. It is its SMBIOS UUID: the drive's {@code uuid} is random, and its zone
 * fixed.
 */
public final class OVirt implements PlatformReader {
  @Override
  public Platform platform() {
    return Platform.OVIRT;
  }

  @Override
  public boolean isNamedBy(Dmi dmi) {
    return dmi.says("sys_vendor", "oVirt")
        || (dmi.says("sys_vendor", "Red Hat")
            && (dmi.says("product_family", "RHV") || dmi.says("product_name", "RHEV Hypervisor")));
  }

  @Override
  public Optional<Sourced<String>> firmwareId(Inquiry inquiry) {
    return inquiry.dmi().uuidAsId();
  }

  @Override
  public Instance.Builder read(Inquiry inquiry) {
    Sourced<String> id = inquiry.givenIdOrUuid(Document.UUID_FORM);
    Instance.Builder instance =
        Instance.on(Platform.OVIRT).id(id).providerId(ProviderId.oVirt(id.value()));
    try {
      inquiry.driveKeys().ifPresent(drive -> instance.name(drive.text("name"), drive.source()));
    } catch (Unreadable damaged) {
      instance.finding(
          AgentCode.SOURCE_SKIPPED.warning(damaged.getMessage(), "repair or detach the drive"));
    }
    return instance;
  }

  @Override
  public String remedy() {
    return "give the VM's ID as --instance-id";
  }
}
