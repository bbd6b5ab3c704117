package dev.nameplate.metadata.aws;

import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.NodeNames;
import dev.nameplate.core.identity.Placement;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.metadata.Inquiry;
import dev.nameplate.metadata.PlatformReader;
import dev.nameplate.metadata.host.Dmi;
import dev.nameplate.metadata.source.Attempt;
import dev.nameplate.metadata.source.Document;
import dev.nameplate.metadata.source.Unreadable;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An EC2 instance, through IMDSv2. */
public final class Aws implements PlatformReader {
  private static final URI IPV6 = URI.create("http://[fd00:ec2::254]");
  private static final String ID_FORM = "i-[0-9a-f]+";

  /** What a service that knows no tokens answers. Silence is no reason to ask without one. */
  private static final Set<Integer> NO_TOKENS = Set.of(403, 404, 405);

  @Override
  public Platform platform() {
    return Platform.AWS;
  }

  @Override
  public boolean isNamedBy(Dmi dmi) {
    return dmi.says("sys_vendor", "Amazon EC2");
  }

  /**
   * Xen instances. One random UUID in 2,048 starts like theirs, so that alone is too little, and
   * their BIOS, where they have one, has a version like {@code 4.11.amazon}.
   */
  @Override
  public boolean isHintedBy(Dmi dmi) {
    if (dmi.says("sys_vendor", "Xen") && !dmi.field("bios_version").matches("(?i)|.*amazon.*")) {
      return false;
    }
    boolean xen =
        dmi.says("sys_vendor", "Xen", "") || dmi.says("product_serial", dmi.field("product_uuid"));
    return startsWithEc2(HardwareUuid.parse(dmi.host().attribute("sys/hypervisor/uuid")))
        || (xen && startsWithEc2(dmi.uuid()));
  }

  @Override
  public Optional<Sourced<String>> firmwareId(Inquiry inquiry) {
    return Optional.of(new Sourced<>(inquiry.dmi().field("board_asset_tag"), "DMI board asset tag"))
        .filter(tag -> tag.value().matches(ID_FORM));
  }

  @Override
  public Instance.Builder read(Inquiry inquiry) {
    return inquiry.service(Inquiry.LINK_LOCAL, IPV6).read(Aws::fromService);
  }

  private static Instance.Builder fromService(Attempt service) {
    Attempt.Pending token =
        service.send(
            "PUT", "/latest/api/token", Map.of("X-aws-ec2-metadata-token-ttl-seconds", "60"));
    if (!NO_TOKENS.contains(token.status())) {
      String value = token.text().value().strip();
      if (!value.matches("[-!#-;=?-~]+")) {
        throw new Unreadable(
            Unreadable.Kind.NOT_YET, token.source() + " answered with something that is no token");
      }
      service.header("X-aws-ec2-metadata-token", value);
    }
    Attempt.Pending identity = service.get("/latest/dynamic/instance-identity/document");
    Attempt.Pending hostName = service.get("/latest/meta-data/local-hostname");
    Attempt.Pending ipv6 = service.get("/latest/meta-data/ipv6");
    Attempt.Pending external = service.get("/latest/meta-data/public-ipv4");
    Document document = identity.json();
    Sourced<String> id = document.required("instanceId", ID_FORM);
    String zone = document.required("availabilityZone", "[a-z0-9-]+").value();
    Instance.Builder instance =
        Instance.on(Platform.AWS)
            .id(id)
            .providerId(ProviderId.aws(zone, id.value()))
            .name(NodeNames.firstOf(hostName.optionalText()), hostName.source())
            .place(Placement.ZONE, zone, document.source())
            .place(Placement.REGION, document.text("region"), document.source())
            .place(Placement.INSTANCE_TYPE, document.text("instanceType"), document.source())
            .address(NodeAddress.INTERNAL_IP, document.text("privateIp"))
            .address(NodeAddress.INTERNAL_IP, ipv6.optionalText())
            .address(NodeAddress.EXTERNAL_IP, external.optionalText());
    service.skipped().forEach(instance::finding);
    return instance;
  }

  private static boolean startsWithEc2(Optional<HardwareUuid> uuid) {
    return uuid.stream()
        .flatMap(each -> Stream.of(each, each.swapped()))
        .anyMatch(each -> each.value().startsWith("ec2"));
  }
}
