package dev.nameplate.controller;

import dev.nameplate.core.plan.DisruptionBudget;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** The controller's settings. docs/controller.md describes each. */
@ConfigMapping(prefix = "nameplate")
public interface Settings {
  enum Mode {
    APPLY,
    OBSERVE
  }

  @WithDefault("apply")
  Mode mode();

  Optional<Path> cloudConfig();

  Optional<String> awsRegion();

  Optional<Path> managementKubeconfig();

  Optional<String> clusterName();

  @WithDefault("false")
  boolean initializeNodes();

  Csr csr();

  Disruption disruption();

  interface Csr {
    @WithDefault("false")
    boolean approve();

    Optional<String> instanceMetadata();
  }

  interface Disruption {
    @WithDefault("" + DisruptionBudget.DEFAULT_NODES)
    int nodes();

    Optional<Duration> pause();
  }
}
