package dev.nameplate.metadata.metal3;

import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.WellKnown;
import dev.nameplate.metadata.Inquiry;
import dev.nameplate.metadata.PlatformReader;
import dev.nameplate.metadata.baremetal.BareMetal;
import dev.nameplate.metadata.source.Document;
import dev.nameplate.metadata.source.Unreadable;

/** A host that Metal3 provisioned. It is its BareMetalHost's UID, which SMBIOS knows nothing of. */
public final class Metal3 implements PlatformReader {
  private static final String OBJECT_NAME = "[a-z0-9][-a-z0-9.]*";

  @Override
  public Platform platform() {
    return Platform.METAL3;
  }

  @Override
  public boolean wrote(Document metaData) {
    return !metaData.text("metal3-name").isEmpty() || !metaData.text("metal3-namespace").isEmpty();
  }

  @Override
  public Instance.Builder read(Inquiry inquiry) {
    Document drive =
        inquiry
            .driveKeys()
            .orElseThrow(
                () ->
                    new Unreadable(
                        Unreadable.Kind.FINAL, "no config drive with a meta_data.json was found"));
    Sourced<String> uid = drive.uuid("uuid");
    return BareMetal.withHardwareLabels(Instance.on(Platform.METAL3), inquiry.host())
        .id(uid)
        .providerId(providerId(drive, uid.value()))
        .name(
            drive.text(drive.text("local-hostname").isBlank() ? "name" : "local-hostname"),
            drive.source())
        .label(WellKnown.METAL3_UUID, uid.value());
  }

  @Override
  public String remedy() {
    return "check the host's config-2 partition and its metadata Secret, or give --config-drive";
  }

  /**
   * Cluster API's data template adds {@code providerid}, without the scheme; OpenShift has none.
   */
  private static ProviderId providerId(Document drive, String uid) {
    if (drive.text("providerid").isEmpty()) {
      return ProviderId.bareMetalHost(
          drive.required("metal3-namespace", OBJECT_NAME).value(),
          drive.required("metal3-name", OBJECT_NAME).value(),
          uid);
    }
    String path =
        drive
            .required(
                "providerid",
                "(metal3://)?" + String.join("/", OBJECT_NAME, OBJECT_NAME, OBJECT_NAME))
            .value();
    return ProviderId.checked("metal3://" + path.replace("metal3://", ""));
  }
}
