package dev.nameplate.e2e.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnyFolderTest {
  /** Quarkus would fail to start on any one of these. */
  private static final Map<String, String> STRAY_FILES =
      Map.of(
          ".env", "QUARKUS_LOG_LEVEL=stray\n",
          "config/application.properties", "quarkus.log.console.level=stray\n",
          "config/application.yaml", "quarkus: [not yaml\n");

  @Test
  void theControllerReadsNoSettingsFromItsFolder(@TempDir Path folder) {
    // On the JVM, Quarkus reads the YAML file before we can say no.
    Stream.of(".env", "config/application.properties")
        .forEach(name -> Scratch.write(folder.resolve(name), STRAY_FILES.get(name)));

    Result result =
        Command.of(Programs.path("nameplate-controller"))
            .environment(
                Map.of(
                    "KUBECONFIG", folder.resolve("none").toString(),
                    "QUARKUS_HTTP_HOST", "127.0.0.1",
                    "QUARKUS_HTTP_PORT", Integer.toString(Scratch.freePort())))
            .in(folder)
            .run();

    assertThat(result.stderr()).contains("no kubeconfig was found");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nameplate", "nameplate-agent"})
  void runsWithAnEmptyEnvironmentAmongAnotherProjectsFiles(String program, @TempDir Path folder) {
    STRAY_FILES.forEach((name, text) -> Scratch.write(folder.resolve(name), text));
    // Only the JVM launchers read these two.
    String java = "JAVA_HOME=" + System.getProperty("java.home");
    String path = "PATH=/usr/bin:/bin";

    Result result =
        Command.of("env", "-i", java, path, Programs.path(program), "--version").in(folder).run();

    assertThat(result.stderr()).isEmpty();
    assertThat(result.stdout()).matches(program + " \\d+\\.\\d+\\.\\d+\\S*\n");
    assertThat(result.status()).isZero();
  }
}
