package dev.nameplate.metadata.hetzner;

import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Placement;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.metadata.Inquiry;
import dev.nameplate.metadata.PlatformReader;
import dev.nameplate.metadata.host.Dmi;
import dev.nameplate.metadata.source.Attempt;
import dev.nameplate.metadata.source.Document;
import java.util.Optional;

/** A Hetzner Cloud server. */
public final class Hetzner implements PlatformReader {
  @Override
  public Platform platform() {
    return Platform.HETZNER;
  }

  @Override
  public boolean isNamedBy(Dmi dmi) {
    return dmi.says("sys_vendor", "Hetzner");
  }

  @Override
  public Optional<Sourced<String>> firmwareId(Inquiry inquiry) {
    return Optional.of(new Sourced<>(inquiry.dmi().field("product_serial"), "DMI serial number"))
        .filter(serial -> isNamedBy(inquiry.dmi()) && serial.value().matches("[0-9]+"));
  }

  @Override
  public Instance.Builder read(Inquiry inquiry) {
    return inquiry.linkLocalService(inquiry.deadline()).read(Hetzner::fromService);
  }

  private static Instance.Builder fromService(Attempt service) {
    Attempt.Pending metadata = service.get("/hetzner/v1/metadata");
    Attempt.Pending networks = service.get("/hetzner/v1/metadata/private-networks");
    Document document = metadata.yaml();
    Sourced<String> id = document.required("instance-id", "[0-9]+");
    String zone = document.text("availability-zone");
    // The cloud controller's region is the location, 'hel1', and not the metadata's 'eu-central'.
    Instance.Builder instance =
        Instance.on(Platform.HETZNER)
            .id(id)
            .providerId(ProviderId.checked("hcloud://" + id.value()))
            .name(document.text("hostname"), document.source())
            .place(Placement.ZONE, zone, document.source())
            .place(Placement.REGION, zone.split("-", 2)[0], document.source());
    networks
        .optionalYamlList()
        .forEach(
            network -> instance.address(NodeAddress.INTERNAL_IP, network.path("ip").asText("")));
    service.skipped().forEach(instance::finding);
    return instance.address(NodeAddress.EXTERNAL_IP, document.text("public-ipv4"));
  }
}
