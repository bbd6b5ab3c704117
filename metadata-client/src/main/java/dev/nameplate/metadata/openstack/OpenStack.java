package dev.nameplate.metadata.openstack;

import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Placement;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.metadata.Disagreement;
import dev.nameplate.metadata.Inquiry;
import dev.nameplate.metadata.PlatformReader;
import dev.nameplate.metadata.drive.ConfigDrive;
import dev.nameplate.metadata.host.Dmi;
import dev.nameplate.metadata.source.Attempt;
import dev.nameplate.metadata.source.Document;
import dev.nameplate.metadata.source.Unreadable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A Nova server. It is the UUID in {@code meta_data.json}, whatever it is called. */
public final class OpenStack implements PlatformReader {
  /** Beside a good drive the service is a second opinion, and many such clouds have none. */
  private static final Duration SECOND_OPINION = Duration.ofSeconds(3);

  private static final String[] NOVA = {"OpenStack Nova", "OpenStack Compute"};

  /** What one source says. */
  private record Account(Document metaData, Sourced<String> uuid, Instance.Builder instance) {}

  @Override
  public Platform platform() {
    return Platform.OPENSTACK;
  }

  @Override
  public boolean isNamedBy(Dmi dmi) {
    return dmi.says("product_name", NOVA)
        || dmi.says("chassis_asset_tag", NOVA)
        || dmi.says(
            "chassis_asset_tag",
            "OpenTelekomCloud",
            "SAP CCloud VM",
            "HUAWEICLOUD",
            "Samsung Cloud Platform");
  }

  /** oVirt, KubeVirt and Metal3 copy the layout, but have no projects. */
  @Override
  public boolean wrote(Document metaData) {
    return !metaData.text("project_id").isEmpty();
  }

  /** Only Nova's libvirt driver makes the two equal; under Ironic the firmware is the board's. */
  @Override
  public Optional<Sourced<String>> firmwareId(Inquiry inquiry) {
    return inquiry.dmi().says("product_name", NOVA) ? inquiry.dmi().uuidAsId() : Optional.empty();
  }

  @Override
  public Instance.Builder read(Inquiry inquiry) {
    Account account = account(inquiry);
    String region =
        inquiry.regionalProviderId() && inquiry.region() != null ? inquiry.region().value() : "";
    Document metaData = account.metaData();
    return account
        .instance()
        .id(account.uuid())
        .providerId(ProviderId.openStack(region, account.uuid().value()))
        .name(
            metaData.text("name").isBlank() ? metaData.text("hostname") : metaData.text("name"),
            metaData.source())
        .place(Placement.ZONE, metaData.text("availability_zone"), metaData.source());
  }

  @Override
  public String remedy() {
    return "check that this server can reach its metadata service or has a config drive, or give"
        + " --metadata-url or --config-drive";
  }

  private static Account account(Inquiry inquiry) {
    if (inquiry.drive() == null) {
      return inquiry.linkLocalService(inquiry.deadline()).read(OpenStack::fromService);
    }
    boolean driveOnly = inquiry.driveWasNamed() && inquiry.metadataUrl() == null;
    Account drive;
    try {
      drive = fromDrive(inquiry.drive());
    } catch (Unreadable damaged) {
      if (driveOnly) {
        throw damaged;
      }
      Account service = inquiry.linkLocalService(inquiry.deadline()).read(OpenStack::fromService);
      service
          .instance()
          .finding(
              AgentCode.SOURCE_SKIPPED.warning(damaged.getMessage(), "repair or detach the drive"));
      return service;
    }
    return driveOnly ? drive : withSecondOpinion(drive, inquiry);
  }

  private static Account withSecondOpinion(Account drive, Inquiry inquiry) {
    Account service;
    try {
      service =
          inquiry
              .linkLocalService(inquiry.deadline().atMost(SECOND_OPINION))
              .readOnce(OpenStack::fromService);
    } catch (Unreadable absent) {
      drive
          .instance()
          .finding(
              AgentCode.SOURCE_SKIPPED.info(
                  absent.getMessage() + "; the config drive is used alone",
                  "nothing to do, if this cloud has no metadata service"));
      return drive;
    }
    Disagreement.check(service.uuid(), drive.uuid());
    String before = drive.metaData().text("name");
    String now = service.metaData().text("name");
    if (!before.equals(now)) {
      service
          .instance()
          .finding(
              AgentCode.INSTANCE_RENAMED.info(
                  "the server was "
                      + Instance.quoted(before)
                      + " when its config drive was made, and is now "
                      + Instance.quoted(now),
                  "nothing to do: the node is found by its UUID, and keeps its name"));
    }
    return service;
  }

  private static Account fromService(Attempt service) {
    Attempt.Pending document = service.get("/openstack/latest/meta_data.json");
    Attempt.Pending network = service.get("/openstack/latest/network_data.json");
    Attempt.Pending type = service.get("/latest/meta-data/instance-type");
    Attempt.Pending fixed = service.get("/latest/meta-data/local-ipv4");
    Attempt.Pending floating = service.get("/latest/meta-data/public-ipv4");
    Document metaData = document.json();
    Sourced<String> uuid = metaData.uuid("uuid");
    Instance.Builder instance =
        details(network.optionalJson(), fixed.optionalText(), floating.optionalText());
    instance.place(Placement.INSTANCE_TYPE, type.optionalText(), type.source());
    service.skipped().forEach(instance::finding);
    return new Account(metaData, uuid, instance);
  }

  private static Account fromDrive(ConfigDrive drive) {
    Document metaData = drive.requiredMetaData();
    List<Finding> skipped = new ArrayList<>();
    Optional<Document> ec2 = optional(drive, "ec2/latest/meta-data.json", skipped);
    Instance.Builder instance =
        details(
            optional(drive, "openstack/latest/network_data.json", skipped),
            ec2.map(tree -> tree.text("local-ipv4")).orElse(""),
            ec2.map(tree -> tree.text("public-ipv4")).orElse(""));
    ec2.ifPresent(
        tree -> instance.place(Placement.INSTANCE_TYPE, tree.text("instance-type"), tree.source()));
    skipped.forEach(instance::finding);
    return new Account(metaData, metaData.uuid("uuid"), instance);
  }

  private static Optional<Document> optional(
      ConfigDrive drive, String path, List<Finding> skipped) {
    try {
      return drive.json(path);
    } catch (Unreadable damaged) {
      skipped.add(
          AgentCode.SOURCE_SKIPPED.info(
              damaged.getMessage() + "; its values are optional",
              "nothing to do, unless you need them"));
      return Optional.empty();
    }
  }

  private static Instance.Builder details(
      Optional<Document> network, String fixed, String floating) {
    Instance.Builder instance =
        Instance.on(Platform.OPENSTACK).address(NodeAddress.INTERNAL_IP, fixed);
    network.ifPresent(
        data ->
            data.tree()
                .path("networks")
                .forEach(
                    each ->
                        instance.address(
                            NodeAddress.INTERNAL_IP,
                            each.path("ip_address").asText("").replaceFirst("/[0-9]+$", ""))));
    return instance.address(NodeAddress.EXTERNAL_IP, floating);
  }
}
