package dev.nameplate.process;

import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSourceLoader;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SmallRyeConfigBuilderCustomizer;
import io.smallrye.config.SysPropConfigSource;

/**
 * Keeps Quarkus from reading {@code .env} and {@code config/application.*} in the working folder,
 * which belong to whatever project the user happens to stand in.
 */
public final class NoWorkingFolderConfig implements SmallRyeConfigBuilderCustomizer {
  private static final int BUILT_IN_ORDINAL = 250;

  @Override
  public void configBuilder(SmallRyeConfigBuilder builder) {
    // The YAML extension is not on every program's class path.
    builder
        .getSourceProviders()
        .removeIf(provider -> provider.getClass().getName().endsWith("$InFileSystem"));
    if (builder.isAddDefaultSources()) {
      builder
          .setAddDefaultSources(false)
          .withSources(
              new SysPropConfigSource(),
              new EnvConfigSource(System.getenv(), EnvConfigSource.ORDINAL))
          .withSources(
              PropertiesConfigSourceLoader.inClassPath(
                  "application.properties", BUILT_IN_ORDINAL, builder.getClassLoader()));
    }
  }

  /** After every customizer that adds a source. */
  @Override
  public int priority() {
    return Integer.MAX_VALUE;
  }
}
