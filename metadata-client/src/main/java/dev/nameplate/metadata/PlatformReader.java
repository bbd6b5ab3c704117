package dev.nameplate.metadata;

import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.metadata.host.Dmi;
import dev.nameplate.metadata.source.Document;
import java.util.Optional;

/** One platform, seen from a machine on it. */
public interface PlatformReader {
  Platform platform();

  /** Whether a DMI vendor string names this platform. */
  default boolean isNamedBy(Dmi dmi) {
    return false;
  }

  /** Whether a drive has keys that only this platform writes. */
  default boolean wrote(Document metaData) {
    return false;
  }

  /** A sign that counts only when neither of the above names any platform. */
  default boolean isHintedBy(Dmi dmi) {
    return false;
  }

  /** The instance ID, where the firmware is known to hold it. Other sources must agree with it. */
  default Optional<Sourced<String>> firmwareId(Inquiry inquiry) {
    return Optional.empty();
  }

  /**
   * @throws Unreadable if a required value cannot be had
   * @throws Disagreement if its sources name different instances
   */
  Instance.Builder read(Inquiry inquiry);

  /** The next step when {@link #read} fails. */
  default String remedy() {
    return "check that this machine can reach its metadata service, or give --metadata-url or a"
        + " longer --timeout";
  }
}
