package dev.nameplate.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.agent.files.YamlFile;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.process.YamlTree;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.metadata.FakeMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each file in {@code hosts/} is a machine, its platform's answers and its expected identity. */
class PlatformsTest extends OnAMachine {
  private static final Path HOSTS = Path.of("src/test/resources/hosts");

  static List<String> hosts() throws IOException {
    try (Stream<Path> files = Files.list(HOSTS)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void aHostGetsItsIdentity(String name) {
    JsonNode fixture = fixture(name);
    blank(name).hostName(fixture.path("hostName").asText());
    metadata.close();
    metadata = FakeMetadata.start();
    environment.put("NAMEPLATE_METADATA_URL", metadata.url());
    fixture.path("dmi").forEachEntry((field, value) -> host.dmi(field, value.asText()));
    fixture.path("files").forEachEntry((path, content) -> host.write(path, content.asText()));
    fixture.path("metadata").forEachEntry((path, body) -> metadata.serve(path, body.asText()));
    String[] arguments = YamlFile.texts(fixture.path("arguments")).toArray(String[]::new);
    Map<String, String> before = host.snapshot();

    ObjectNode identity = (ObjectNode) identify(arguments);

    assertThat(host.snapshot()).isEqualTo(before);
    assertThat(codes(identity)).isEqualTo(YamlFile.texts(fixture.path("findings")));
    assertThat(
            identity
                .path("addresses")
                .valueStream()
                .map(each -> each.path("type").asText() + " " + each.path("address").asText())
                .toList())
        .isEqualTo(YamlFile.texts(fixture.path("addresses")));
    assertThat(identity.path("sources").path("nodeName").asText()).isNotEmpty();
    assertThat(
            identity.remove(List.of("findings", "addresses", "sources", "unusedNames")).toString())
        .isEqualTo(fixture.path("expected").toString());
    assertThat(metadata.requests().isEmpty())
        .isEqualTo(!fixture.has("metadata") && !name.contains("ironic"));
    if (!host.root().resolve("etc/os-release").toFile().exists()) {
      handsItToKubelet(fixture, arguments);
    }
  }

  @Test
  void everyPlatformHasAHost() throws IOException {
    assertThat(
            hosts().stream()
                .map(name -> fixture(name).at("/expected/platform").asText())
                .distinct())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(Platform.values()).map(Platform::id).toList());
  }

  private void handsItToKubelet(JsonNode fixture, String[] arguments) {
    assertThat(apply(arguments).status()).isEqualTo(fixture.path("status").asInt());
    JsonNode expected = fixture.path("expected");
    assertThat(host.kubeletArguments())
        .contains("--hostname-override=" + expected.path("nodeName").asText());
    assertThat(
            host.kubeletArguments().stream()
                .filter(word -> word.startsWith("--provider-id"))
                .toList())
        .isEqualTo(
            YamlFile.texts(expected.path("providerId")).stream()
                .map(id -> "--provider-id=" + id)
                .toList());
    if (fixture.has("labels")) {
      assertThat(host.kubeletArguments())
          .contains("--node-labels=" + fixture.path("labels").asText());
    }
    host.enrol(expected.path("nodeName").asText());
    assertThat(apply(arguments).json().path("changes")).isEmpty();
  }

  private static JsonNode fixture(String name) {
    return YamlTree.ofSettings(name, Scratch.read(HOSTS.resolve(name)));
  }
}
