package dev.nameplate.metadata;

import static java.util.Objects.requireNonNull;

import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.identity.Sighting;
import dev.nameplate.core.identity.Sourced;

/** Two sources name different instances. */
public final class Disagreement extends RuntimeException {
  private final Sourced<String> live;

  private Disagreement(Sourced<String> live, Sourced<String> other) {
    super("the sources disagree on which instance this is: " + live + " and " + other);
    this.live = live;
  }

  /**
   * @param live the one that is less likely to have been copied from another machine
   */
  public static void check(Sourced<String> live, Sourced<String> other) {
    if (!Instance.sameId(live.value(), other.value())) {
      throw new Disagreement(live, other);
    }
  }

  Sighting sighting(Platform platform) {
    return new Sighting.Unseen(
        platform,
        AgentCode.SOURCES_DISAGREE.error(
            requireNonNull(getMessage()),
            "detach a config drive that came from another machine, or correct the setting that is"
                + " wrong"),
        live);
  }
}
