package dev.nameplate.core.identity;

import dev.nameplate.core.finding.Finding;
import org.jspecify.annotations.Nullable;

/** The outcome of asking the platform. */
public sealed interface Sighting {
  Platform platform();

  record Seen(Instance instance) implements Sighting {
    @Override
    public Platform platform() {
      return instance.platform();
    }
  }

  /**
   * @param liveId the instance ID from a source that is not copied with the disk, such as firmware
   */
  record Unseen(Platform platform, Finding why, @Nullable Sourced<String> liveId)
      implements Sighting {}
}
