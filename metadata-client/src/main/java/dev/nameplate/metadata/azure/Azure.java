package dev.nameplate.metadata.azure;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** An Azure VM, alone or in a scale set. */
public final class Azure implements PlatformReader {
  private static final String PART = "[-\\p{L}\\p{N}_.()]+";
  private static final Pattern RESOURCE =
      Pattern.compile(
          "(?i)/subscriptions/("
              + PART
              + ")/resourceGroups/("
              + PART
              + ")(/providers(?:/"
              + PART
              + "){3,5})");

  @Override
  public Platform platform() {
    return Platform.AZURE;
  }

  @Override
  public boolean isNamedBy(Dmi dmi) {
    return dmi.says("chassis_asset_tag", "7783-7084-3265-9085-8269-3286-77");
  }

  @Override
  public Optional<Sourced<String>> firmwareId(Inquiry inquiry) {
    return isNamedBy(inquiry.dmi()) ? inquiry.dmi().uuidAsId() : Optional.empty();
  }

  @Override
  public Instance.Builder read(Inquiry inquiry) {
    return inquiry.service(Inquiry.LINK_LOCAL).read(Azure::fromService);
  }

  private static Instance.Builder fromService(Attempt service) {
    service.header("Metadata", "true");
    Document document = service.get("/metadata/instance?api-version=2021-10-01").json();
    // The cloud controller lower-cases these two parts and no other.
    String resource =
        RESOURCE
            .matcher(document.required("compute/resourceId", RESOURCE.pattern()).value())
            .replaceFirst(
                id ->
                    "/subscriptions/"
                        + lower(id.group(1))
                        + "/resourceGroups/"
                        + lower(id.group(2))
                        + id.group(3));
    String location = lower(document.text("compute/location"));
    String zone = document.text("compute/zone");
    // A scale-set instance is called 'set_3', and the cloud controller knows it by its computer
    // name.
    boolean inScaleSet = !document.text("compute/vmScaleSetName").isEmpty();
    Instance.Builder instance =
        Instance.on(Platform.AZURE)
            .id(document.uuid("compute/vmId"))
            .providerId(ProviderId.checked("azure://" + resource))
            .name(
                document.text(inScaleSet ? "compute/osProfile/computerName" : "compute/name"),
                document.source())
            .place(
                Placement.ZONE,
                zone.isEmpty()
                    ? document.text("compute/platformFaultDomain")
                    : location + "-" + zone,
                document.source())
            .place(Placement.REGION, location, document.source())
            .place(Placement.INSTANCE_TYPE, document.text("compute/vmSize"), document.source());
    for (JsonNode addresses : document.tree().at("/network/interface").findValues("ipAddress")) {
      for (JsonNode address : addresses) {
        instance
            .address(NodeAddress.INTERNAL_IP, address.path("privateIpAddress").asText(""))
            .address(NodeAddress.EXTERNAL_IP, address.path("publicIpAddress").asText(""));
      }
    }
    return instance;
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
