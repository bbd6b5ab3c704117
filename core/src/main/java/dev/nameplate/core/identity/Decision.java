package dev.nameplate.core.identity;

import dev.nameplate.core.finding.Finding;
import org.jspecify.annotations.Nullable;

/** What may happen on a machine. Only {@link Identified} reaches kubelet. */
public sealed interface Decision {
  /**
   * @param pin what to remember, unless too little was seen
   */
  record Identified(Identity identity, @Nullable Pin pin) implements Decision {}

  /** Another machine's credentials are on this disk. */
  record Held(Finding why, String foundId) implements Decision {}

  /**
   * @param mayPass whether waiting can help, as it does for a name or address from DHCP
   */
  record Undecided(Finding why, boolean mayPass) implements Decision {}
}
