package dev.nameplate.cli.audit;

import static dev.nameplate.cli.CliRun.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.cli.CliRun;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.cloud.FakeCloud;
import dev.nameplate.testbed.cloud.Fault;
import dev.nameplate.testbed.ec2.FakeEc2;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InventoryTest {
  private static final Path GONE = CliRun.fixture("instance-missing/gone");
  private static final String THIRD = "2b8e6d14-0c5f-4a37-8e91-7f3a5c9d1b03";

  @Test
  void whenEveryInstanceSeemsGoneTheScopeIsBlamed() {
    try (FakeOpenStack cloud = new FakeOpenStack()) {
      Result result = audit(cloud);
      assertThat(CliRun.codes(result)).doesNotContain("instance-missing");
      assertThat(result.json().path("notChecked").toString()).contains("scope of the credentials");
    }
  }

  @ParameterizedTest
  @CsvSource({"LOGIN,401", "LIST,403", "LIST,404", "LOOKUP,403", "LOOKUP,500"})
  void aCloudThatFailsIsNotCheckedAndLeaksNothing(FakeCloud.Call call, int status) {
    try (FakeOpenStack cloud = new FakeOpenStack()) {
      cloud.add(THIRD, "w-3", "192.0.2.13");
      cloud.fail(call, new Fault.Status(status));
      Result result = audit(cloud);
      assertThat(CliRun.codes(result)).isEmpty();
      assertThat(result.json().path("notChecked").toString()).contains("instance");
      assertThat(result.toString()).doesNotContain("planted");
    }
  }

  @Test
  void fixFillsAProvenIdAndNothingFromANameAlone() {
    try (FakeOpenStack cloud = new FakeOpenStack()) {
      cloud.add("5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01", "cp-1", "192.0.2.11");
      cloud.add("9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02", "cp-1", "192.0.2.12");
      Function<String, JsonNode> changes =
          name ->
              CliRun.run(
                      "fix",
                      "-o",
                      "json",
                      "-f",
                      CliRun.fixture("instance-name-ambiguous/" + name),
                      "--cloud-config",
                      cloud.cloudConf())
                  .json()
                  .path("changes");
      assertThat(changes.apply("name-only")).isEmpty();
      assertThat(changes.apply("proven-by-uuid").at("/0/patch/spec/providerID").asText())
          .isEqualTo("openstack:///9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02");
    }
  }

  @Test
  void aKubeadmNodeOnEc2IsShownItsId() {
    String node =
        """
        {apiVersion: v1, kind: Node, metadata: {name: ip-192-0-2-7}, status: {
          addresses: [{type: InternalIP, address: 192.0.2.7}], conditions: [{type: Ready, status: "True"}]}}
        """;
    try (FakeEc2 cloud = new FakeEc2()) {
      cloud.add("i-0aaa1111bbbb2222c", "192.0.2.7", Map.of());
      CliRun run =
          new CliRun().stdin(node.replace("ip-192-0-2-7", "i-0aaa1111bbbb2222c").getBytes(UTF_8));
      cloud.environment().forEach(run::variable);
      assertThat(
              run.with("fix", "-f", "-", "-o", "json", "--aws-region", FakeEc2.REGION)
                  .json()
                  .at("/changes/0/patch/spec/providerID")
                  .asText())
          .isEqualTo("aws:///eu-west-1a/i-0aaa1111bbbb2222c");
      // A name made from the address is no second signal.
      assertThat(
              run.stdin(node.getBytes(UTF_8))
                  .with("fix", "-f", "-", "-o", "json", "--aws-region", FakeEc2.REGION)
                  .json()
                  .path("changes"))
          .isEmpty();
    }
  }

  @Test
  void explainShowsTheInstance() {
    try (FakeOpenStack cloud = new FakeOpenStack()) {
      cloud.add("5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01", "tf-pool-a-0", "192.0.2.11");
      assertThat(
              CliRun.run(
                      "explain",
                      "worker-1",
                      "-f",
                      CliRun.fixture("name-mismatch/renamed-server"),
                      "--cloud-config",
                      cloud.cloudConf())
                  .stdout())
          .contains(
              "Instance/5c1e0a52",
              "name tf-pool-a-0",
              "the systemUUID is the instance's",
              "first broken link is at the instance");
    }
  }

  @Test
  void aCloudConfigThatIsMissingIsBadInput(@TempDir Path folder) {
    assertRefused(
        CliRun.run("audit", "-f", GONE, "--cloud-config", folder.resolve("cloud.conf")),
        2,
        "cloud.conf",
        "no such file");
  }

  private static Result audit(FakeOpenStack cloud) {
    return CliRun.run(
        "audit", "-f", GONE, "-o", "json", "--verbose", "--cloud-config", cloud.cloudConf());
  }

  @ParameterizedTest
  @CsvSource({
    "i-0aaa1111bbbb2222c.corp.example, ''",
    "ip-192-0-2-7.corp.example, ec2a1b2c-0c5f-4a37-8e91-7f3a5c9d1b03",
    "app-1, ec2a1b2c-0c5f-4a37-8e91-7f3a5c9d1b03"
  })
  void onEc2TheInstanceIdInANameProvesTheIdAndAnAddressOnlySuggestsIt(
      String name, String systemUuid) {
    String node =
        """
        {apiVersion: v1, kind: Node, metadata: {name: %s}, status: {nodeInfo: {systemUUID: "%s"},
          addresses: [{type: InternalIP, address: 192.0.2.7}], conditions: [{type: Ready, status: "True"}]}}
        """
            .formatted(name, systemUuid);
    try (FakeEc2 cloud = new FakeEc2()) {
      cloud.add("i-0aaa1111bbbb2222c", "192.0.2.7", Map.of());
      cloud.add("i-0bbb1111bbbb2222c", "192.0.2.8", Map.of());
      CliRun run = new CliRun().stdin(node.getBytes(UTF_8));
      cloud.environment().forEach(run::variable);

      JsonNode plan =
          run.with("fix", "-f", "-", "-o", "json", "--aws-region", FakeEc2.REGION).json();

      assertThat(plan.at("/changes/0/patch/spec/providerID").asText())
          .as(plan.toString())
          .isEqualTo(name.startsWith("i-") ? "aws:///eu-west-1a/i-0aaa1111bbbb2222c" : "");
      assertThat(plan.toString())
          .contains("aws:///eu-west-1a/i-0aaa1111bbbb2222c")
          .doesNotContain("i-0bbb", "instance-missing");
    }
  }
}
