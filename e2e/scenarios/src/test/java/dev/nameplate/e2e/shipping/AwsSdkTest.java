package dev.nameplate.e2e.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.ec2.FakeEc2;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The SDK loads classes by name and has optional parts, which only a native build can break. */
class AwsSdkTest {
  @Test
  void theCliAsksEc2AndTellsAPresentInstanceFromAMissingOne(@TempDir Path folder) {
    String node =
        """
        ---
        apiVersion: v1
        kind: Node
        metadata: {name: %s, creationTimestamp: "2020-01-01T00:00:00Z"}
        spec: {providerID: "aws:///eu-west-1a/%s"}
        status: {conditions: [{type: Ready, status: "True"}]}
        """;
    Path dump =
        Scratch.write(
            folder.resolve("nodes.yaml"),
            node.formatted("present", "i-0aaaaaaaaaaaaaaaa")
                + node.formatted("gone", "i-0bbbbbbbbbbbbbbbb"));
    try (FakeEc2 ec2 = new FakeEc2()) {
      ec2.add("i-0aaaaaaaaaaaaaaaa", "192.0.2.5", Map.of());

      Result result =
          Programs.cli(
              ec2.environment(),
              "audit",
              "-f",
              dump.toString(),
              "--aws-region",
              FakeEc2.REGION,
              "-o",
              "json",
              "--verbose");

      assertThat(result.json().path("findings"))
          .as(result.toString())
          .filteredOn(finding -> finding.path("code").asText().equals("instance-missing"))
          .map(finding -> finding.at("/objects/0").asText())
          .containsExactly("Node/gone");
    }
  }
}
