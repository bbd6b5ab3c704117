package dev.nameplate.cli.cloudconfig;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.process.JsonOutput;
import dev.nameplate.testbed.cloud.FakeCloud.Call;
import dev.nameplate.testbed.cloud.Fault;
import dev.nameplate.testbed.openstack.CloudConfs;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import dev.nameplate.testbed.openstack.RealOpenStack;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The inventory under {@code audit} and {@code fix}, on dumps of Nodes that have no Machine. */
class AuditWithCloudTest {
  private static final String FIRST = "5e7d836b-f026-4ea1-88a2-000000000001";
  private static final String SECOND = "5e7d836b-f026-4ea1-88a2-000000000002";
  private static final String THIRD = "5e7d836b-f026-4ea1-88a2-000000000003";

  private final Workbench bench = new Workbench();

  private static ObjectNode node(
      String name, String systemUuid, String address, String providerId) {
    ObjectNode node = JsonOutput.object().put("apiVersion", "v1").put("kind", "Node");
    node.putObject("metadata")
        .put("name", name)
        .put("uid", name)
        .put("resourceVersion", "1")
        .put("creationTimestamp", "2026-01-01T00:00:00Z");
    node.putObject("spec").put("providerID", providerId);
    ObjectNode status = node.putObject("status");
    status.putObject("nodeInfo").put("systemUUID", systemUuid);
    status.putArray("addresses").addObject().put("type", "InternalIP").put("address", address);
    status.putArray("conditions").addObject().put("type", "Ready").put("status", "True");
    return node;
  }

  private JsonNode run(String command, Path cloudConf, ObjectNode... nodes) {
    ObjectNode list = JsonOutput.object().put("apiVersion", "v1").put("kind", "List");
    list.putArray("items").addAll(List.of(nodes));
    return bench
        .nameplate(
            command,
            "-f",
            bench.write("dump.json", list.toString()),
            "--cloud-config",
            cloudConf,
            "-o",
            "json")
        .json();
  }

  private static List<String> codes(JsonNode report) {
    return report.path("findings").findValuesAsText("code");
  }

  private static Map<String, String> plannedIds(JsonNode plan) {
    return plan.path("changes")
        .valueStream()
        .collect(
            Collectors.toMap(
                change -> change.path("object").asText(),
                change -> change.findPath("providerID").asText()));
  }

  @Test
  @Tag("openstack")
  void namesakesAndARenamedServerResolveByUuidOnTheRealNova() {
    RealOpenStack real = RealOpenStack.get();
    Path conf = CloudConfs.write(real.applicationCredentialLogin());
    RealOpenStack.Server twin = real.named("twin").get(1);
    RealOpenStack.Server renamed = real.named("to-rename").get(0);
    real.rename(renamed, "worker-1");

    JsonNode plan =
        run(
            "fix",
            conf,
            node("twin", twin.id().toUpperCase(Locale.ROOT), twin.address(), ""),
            node("to-rename", renamed.id(), renamed.address(), ""));
    assertThat(plannedIds(plan))
        .isEqualTo(
            Map.of(
                "Node/twin",
                "openstack:///" + twin.id(),
                "Node/to-rename",
                "openstack:///" + renamed.id()));

    JsonNode byNameAlone = run("fix", conf, node("twin", "", "198.51.100.1", ""));
    assertThat(plannedIds(byNameAlone)).isEmpty();
    assertThat(codes(byNameAlone)).contains("instance-name-ambiguous");
    assertThat(byNameAlone.toString()).contains(twin.id(), real.named("twin").get(0).id());
  }

  @Test
  void theWrongProjectIsSuspectedAndAReplacedServerIsMissing() {
    try (FakeOpenStack fake = new FakeOpenStack()) {
      ObjectNode node = node("cp-1", FIRST, "10.0.0.1", "openstack:///" + FIRST);
      assertThat(codes(run("audit", fake.cloudConf(), node))).containsExactly("inventory-suspect");

      fake.add(SECOND, "cp-1", "10.0.0.1");
      node = node("cp-1", SECOND, "10.0.0.1", "openstack:///" + FIRST);
      assertThat(codes(run("audit", fake.cloudConf(), node))).contains("instance-missing");
      assertThat(plannedIds(run("fix", fake.cloudConf(), node))).isEmpty();
    }
  }

  @Test
  void aNodeInAnotherRegionIsNotMissingAndItsDeletionIsWarnedOf() {
    try (FakeOpenStack fake = new FakeOpenStack()) {
      fake.add("south", SECOND, "w-2", "10.0.0.2");

      assertThat(
              codes(
                  run(
                      "audit",
                      fake.cloudConf(),
                      node("w-2", SECOND, "10.0.0.2", "openstack:///" + SECOND))))
          .containsExactly("instance-out-of-region");
    }
  }

  @Test
  void aCutListingProvesNoNameUniqueAndNothingMissing() {
    try (FakeOpenStack fake = new FakeOpenStack()) {
      fake.add(FIRST, "w-1", "10.0.0.1");
      fake.add(SECOND, "w-1", "10.0.0.1");
      fake.add(THIRD, "w-3", "10.0.0.3");
      fake.pageSize(1);
      ObjectNode[] nodes = {
        node("w-1", "", "10.0.0.1", ""), node("w-3", THIRD, "10.0.0.3", "openstack:///" + THIRD)
      };

      fake.fail(Call.LIST, new Fault.Truncated(), 1, 1);
      assertThat(plannedIds(run("fix", fake.cloudConf(), nodes))).isEmpty();

      fake.fail(Call.LIST, new Fault.Truncated(), 1, 1);
      JsonNode report = run("audit", fake.cloudConf(), nodes);
      assertThat(codes(report)).doesNotContain("instance-missing");
      assertThat(report.path("notChecked").toString()).contains("cut short");
    }
  }

  @Test
  void aNodeWithoutAnIdInAnotherRegionIsNoOrphan() {
    try (FakeOpenStack fake = new FakeOpenStack()) {
      fake.add(FIRST, "w-1", "10.0.0.1");
      fake.add("south", SECOND, "w-2", "10.0.0.2");
      ObjectNode healthy = node("w-1", FIRST, "10.0.0.1", "openstack:///" + FIRST);
      ObjectNode stopped = node("w-2", SECOND, "10.0.0.2", "");
      stopped
          .withObject("/status/conditions/0")
          .put("status", "False")
          .put("lastHeartbeatTime", "2026-02-01T00:00:00Z");

      assertThat(codes(run("audit", fake.cloudConf(), healthy, stopped)))
          .contains("instance-out-of-region")
          .doesNotContain("instance-missing");

      stopped.withObject("/status/nodeInfo").put("systemUUID", THIRD);
      stopped.withObject("/status/addresses/0").put("address", "10.0.0.3");
      stopped.withObject("/metadata").put("name", "old-9");
      assertThat(run("audit", fake.cloudConf(), healthy, stopped).toString())
          .contains("probably an orphan");
    }
  }
}
