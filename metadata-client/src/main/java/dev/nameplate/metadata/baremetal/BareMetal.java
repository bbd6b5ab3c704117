package dev.nameplate.metadata.baremetal;

import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.WellKnown;
import dev.nameplate.metadata.Inquiry;
import dev.nameplate.metadata.PlatformReader;
import dev.nameplate.metadata.host.Host;
import dev.nameplate.metadata.host.Interfaces;

/** A machine that nothing manages. It is never detected: only its operator can know that. */
public final class BareMetal implements PlatformReader {
  @Override
  public Platform platform() {
    return Platform.BAREMETAL;
  }

  @Override
  public Instance.Builder read(Inquiry inquiry) {
    Sourced<String> id = inquiry.givenIdOrUuid("[A-Za-z0-9][-A-Za-z0-9_.:]*");
    return withHardwareLabels(Instance.on(Platform.BAREMETAL), inquiry.host())
        .id(id)
        .providerId(ProviderId.checked("baremetal:///" + id.value()));
  }

  @Override
  public String remedy() {
    return "give --instance-id a value that no other machine has, such as its asset tag";
  }

  /** What the controller matches a Node to its BareMetalHost by. */
  public static Instance.Builder withHardwareLabels(Instance.Builder instance, Host host) {
    host.dmi()
        .serial()
        .map(Labels::sanitize)
        .filter(serial -> !serial.isEmpty())
        .ifPresent(serial -> instance.label(WellKnown.SERIAL, serial));
    new Interfaces(host)
        .firstPhysicalMac()
        .ifPresent(mac -> instance.label(WellKnown.MAC, mac.replace(':', '-')));
    return instance;
  }
}
