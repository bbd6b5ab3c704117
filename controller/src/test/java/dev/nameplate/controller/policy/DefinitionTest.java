package dev.nameplate.controller.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.crdv2.generator.CRDGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DefinitionTest {
  private static final Path COMMITTED = Path.of("chart/crds/nodepolicies.yaml");

  @Test
  void theChartHasTheDefinitionThatTheJavaTypeGives(@TempDir Path folder) throws IOException {
    new CRDGenerator()
        .customResourceClasses(NodePolicy.class)
        .inOutputDir(folder.toFile())
        .withMinQuotes(true)
        .generate();
    String generated = Files.readString(folder.resolve("nodepolicies.nameplate.dev-v1.yml"));
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(COMMITTED, generated);
    }
    assertThat(COMMITTED)
        .as("run 'mvn test -pl controller -am -Dtest=DefinitionTest -Dregenerate'")
        .hasContent(generated);
  }
}
