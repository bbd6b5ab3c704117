package dev.nameplate.metadata.kubevirt;

import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Placement;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.metadata.Inquiry;
import dev.nameplate.metadata.PlatformReader;
import dev.nameplate.metadata.drive.ConfigDrive;
import dev.nameplate.metadata.host.Dmi;
import dev.nameplate.metadata.source.Document;
import java.util.Optional;

/** A KubeVirt VM. Its providerID holds the VMI's name, which only a config drive states. */
public final class KubeVirt implements PlatformReader {
  private static final String VMI_AND_NAMESPACE = "[a-z0-9][-a-z0-9.]*\\.[-a-z0-9]+";

  @Override
  public Platform platform() {
    return Platform.KUBEVIRT;
  }

  @Override
  public boolean isNamedBy(Dmi dmi) {
    return dmi.says("sys_vendor", "KubeVirt") || dmi.says("product_family", "KubeVirt");
  }

  @Override
  public boolean wrote(Document metaData) {
    return metaData.text("instance_id").matches(VMI_AND_NAMESPACE);
  }

  @Override
  public Instance.Builder read(Inquiry inquiry) {
    Optional<Document> configDrive = inquiry.driveKeys();
    Optional<Document> drive = configDrive.or(() -> noCloud(inquiry));
    Instance.Builder instance = Instance.on(Platform.KUBEVIRT).id(id(inquiry, configDrive, drive));
    if (configDrive.isPresent()) {
      Document keys = configDrive.get();
      String qualified = keys.required("instance_id", VMI_AND_NAMESPACE).value();
      named(instance, qualified.substring(0, qualified.lastIndexOf('.')), keys);
      return instance.place(Placement.INSTANCE_TYPE, keys.text("instance_type"), keys.source());
    }
    drive.ifPresent(
        keys ->
            named(instance, keys.text("local-hostname"), keys)
                .place(Placement.INSTANCE_TYPE, keys.text("instance-type"), keys.source()));
    return instance.doubtProviderId(
        "only a cloudInitConfigDrive volume states the VMI's name; a NoCloud one gives the host"
            + " name, which can differ");
  }

  @Override
  public String remedy() {
    return "give the VM a cloudInitConfigDrive volume, or give --config-drive";
  }

  private static Sourced<String> id(
      Inquiry inquiry, Optional<Document> configDrive, Optional<Document> drive) {
    return inquiry
        .dmi()
        .uuidAsId()
        .or(() -> drive.map(keys -> keys.uuid(configDrive.isPresent() ? "uuid" : "instance-id")))
        .orElseGet(() -> inquiry.givenIdOrUuid(Document.UUID_FORM));
  }

  private static Instance.Builder named(Instance.Builder instance, String vmi, Document keys) {
    ProviderId id = new ProviderId("kubevirt://" + vmi);
    instance.name(vmi, keys.source());
    return id.isWellFormed()
        ? instance.providerId(id)
        : instance.doubtProviderId(
            "KubeVirt's cloud controller refuses an ID with the name " + Instance.quoted(vmi));
  }

  private static Optional<Document> noCloud(Inquiry inquiry) {
    return Optional.ofNullable(inquiry.drive())
        .or(() -> ConfigDrive.labelled(inquiry.host(), "cidata", inquiry.deadline()))
        .flatMap(drive -> drive.yaml("meta-data"));
  }
}
