package dev.nameplate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.openstack.RealOpenStack;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against the real Nova metadata service. */
@Tag("openstack")
class NovaMetadataTest {
  @TempDir Path folder;

  @Test
  void eachServerIsItsUuidWhateverItIsCalled() {
    for (RealOpenStack.Server server : RealOpenStack.get().servers()) {
      FakeHost host =
          new FakeHost(folder.resolve(server.id())).openStack(server.id()).hostName("localhost");
      JsonNode identity =
          Programs.agent(
                  "identify",
                  "-o",
                  "json",
                  "--root",
                  host.root().toString(),
                  "--metadata-url",
                  server.metadataUrl())
              .orThrow()
              .json();
      assertThat(identity.path("providerId").asText()).isEqualTo("openstack:///" + server.id());
      assertThat(identity.path("zone").asText()).isEqualTo("nova");
      assertThat(identity.path("instanceType").asText()).isEqualTo("m1.small");
      assertThat(identity.path("addresses").findValuesAsText("address")).contains(server.address());
      if (server.name().startsWith("Worker_2")) {
        assertThat(identity.path("nodeName").asText()).matches("worker-2-example-test-[0-9a-f]{8}");
      }
    }
  }
}
