package dev.nameplate.metadata.host;

import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.core.node.SerialNumbers;
import java.util.Optional;
import java.util.stream.Stream;

/** What the firmware says about a machine. A value that it does not give is empty. */
public record Dmi(Host host) {
  public static final String UUID_SOURCE = "SMBIOS UUID";

  public String vendor() {
    return field("sys_vendor");
  }

  public String product() {
    return field("product_name");
  }

  public String field(String name) {
    return host.attribute("sys/class/dmi/id/" + name);
  }

  public boolean says(String name, String... values) {
    return Stream.of(values).anyMatch(field(name)::equalsIgnoreCase);
  }

  public Optional<HardwareUuid> uuid() {
    return HardwareUuid.parse(field("product_uuid"));
  }

  public Optional<Sourced<String>> uuidAsId() {
    return uuid().map(uuid -> new Sourced<>(uuid.value(), UUID_SOURCE));
  }

  public Optional<String> serial() {
    return Optional.of(field("product_serial"))
        .filter(serial -> !SerialNumbers.isPlaceholder(serial));
  }

  /** Why there is no {@link #uuid}. */
  public String whyNoUuid() {
    String text = field("product_uuid");
    if (!text.isEmpty()) {
      return "the SMBIOS UUID "
          + Instance.quoted(text)
          + " is a firmware placeholder, which other machines share";
    }
    return host.has("sys/class/dmi/id/product_uuid")
        ? "the SMBIOS UUID is empty, or only root may read it"
        : "the firmware gives no SMBIOS UUID";
  }
}
