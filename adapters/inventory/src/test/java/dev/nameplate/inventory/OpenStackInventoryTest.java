package dev.nameplate.inventory;

import static dev.nameplate.inventory.Fleet.reason;
import static dev.nameplate.inventory.Fleet.servers;
import static dev.nameplate.inventory.Fleet.uuid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.inventory.Inventory;
import dev.nameplate.core.inventory.Lookup;
import dev.nameplate.core.inventory.Wanted;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.process.Failure;
import dev.nameplate.testbed.cloud.FakeCloud.Call;
import dev.nameplate.testbed.cloud.Fault;
import dev.nameplate.testbed.openstack.CloudConfs;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenStackInventoryTest {
  private final FakeOpenStack fake = Fleet.openStackWith(3);

  @AfterEach
  void stop() {
    fake.close();
  }

  private Cloud cloud(String... moreLines) {
    return Cloud.openStack(CloudConfs.write(fake.login(), moreLines), Map.of());
  }

  @Test
  void describesAServerAsTheCloudControllerWould() {
    ObjectNode server =
        fake.add(uuid(7), "db.example", "10.1.0.7").put("created", "2027-01-02T16:53:03Z");
    server.withObjectProperty("metadata").put("role", "gpu");

    assertThat(
            cloud()
                .snapshot(List.of(Fleet.old("openstack:///" + uuid(7).toUpperCase(Locale.ROOT))))
                .lookup(uuid(7)))
        .isEqualTo(
            new Lookup.Present(
                new Instance(
                    uuid(7),
                    new ProviderId("openstack:///" + uuid(7)),
                    "db.example",
                    List.of(new NodeAddress("InternalIP", "10.1.0.7")),
                    "nova",
                    "north",
                    "m1.small",
                    Map.of("role", "gpu"),
                    Instant.parse("2027-01-02T16:53:03Z"))));
  }

  @Test
  void addressesFollowTheNetworkingSection() {
    ObjectNode server = fake.add(uuid(7), "w", "10.1.0.7").put("accessIPv4", "203.0.113.9");
    ObjectNode networks = server.withObjectProperty("addresses");
    networks
        .withArrayProperty("private")
        .addObject()
        .put("addr", "203.0.113.7")
        .put("OS-EXT-IPS:type", "floating");
    networks.withArrayProperty("private").addObject().put("addr", "2001:db8::7");
    networks.putArray("backup").addObject().put("addr", "10.9.0.7");
    networks.putArray("outside").addObject().put("addr", "198.51.100.7");

    assertThat(addresses(cloud()))
        .containsExactly(
            "InternalIP 10.9.0.7",
            "InternalIP 198.51.100.7",
            "InternalIP 10.1.0.7",
            "InternalIP 2001:db8::7",
            "ExternalIP 203.0.113.9",
            "ExternalIP 203.0.113.7");
    assertThat(
            addresses(
                cloud(
                    "[Networking]",
                    "internal-network-name=private",
                    "public-network-name=outside",
                    "ipv6-support-disabled=true",
                    "address-sort-order=203.0.113.0/24, bad")))
        .containsExactly(
            "ExternalIP 203.0.113.7",
            "ExternalIP 203.0.113.9",
            "InternalIP 10.1.0.7",
            "ExternalIP 198.51.100.7");
  }

  private static List<String> addresses(Cloud cloud) {
    return cloud.snapshot(List.of()).instances().get(uuid(7)).addresses().stream()
        .map(address -> address.type() + " " + address.address())
        .toList();
  }

  @Test
  void aThousandNodesCostCallsByThePage() {
    try (FakeOpenStack large = Fleet.openStackWith(1000)) {
      large.pageSize(250);
      Cloud cloud = Cloud.openStack(large.cloudConf(), Map.of());

      assertThat(cloud.snapshot(servers(1000)).instances()).hasSize(1000);
      // A login, four full pages, and the empty one that follows a full page.
      assertThat(large.calls()).isEqualTo(6);
      cloud.snapshot(servers(1000));
      assertThat(large.calls()).isEqualTo(11);
    }
  }

  @Test
  void absenceFromTheListProvesNothing() {
    fake.unlist(uuid(1));
    Cloud cloud = cloud();

    Inventory inventory = cloud.snapshot(servers(4));
    cloud.snapshot(servers(4));

    assertThat(inventory.lookup(uuid(1))).isInstanceOf(Lookup.Present.class);
    assertThat(inventory.absent()).containsExactly(uuid(3));
    assertThat(inventory.problem()).isNull();
    assertThat(fake.calls(Call.LOOKUP)).as("answers are kept between passes").isEqualTo(2);
  }

  @Test
  void lookUpsAreBoundedAndTheRestWaitForTheNextPass() {
    Cloud cloud = cloud();

    Inventory first = cloud.snapshot(servers(153));

    assertThat(fake.calls(Call.LOOKUP)).isEqualTo(100);
    assertThat(reason(first, uuid(152))).contains("no more than 100");
    assertThat(cloud.snapshot(servers(153)).absent()).hasSize(150);
  }

  @Test
  void whenEveryInstanceSeemsGoneTheScopeIsSuspected() {
    List<Wanted> elsewhere = servers(1003).subList(3, 1003);

    Inventory inventory = cloud().snapshot(elsewhere);

    assertThat(List.of(uuid(3), uuid(500)))
        .allSatisfy(
            id -> assertThat(reason(inventory, id)).contains("the project cluster", "scope"));
    assertThat(fake.calls(Call.LOOKUP)).isEqualTo(5);
  }

  @Test
  void aReplacedServerIsAbsentBesideItsNamesake() {
    fake.remove(uuid(1));
    fake.add(uuid(9), "w-1", Fleet.address(1));

    assertThat(cloud().snapshot(servers(3)).absent()).containsExactly(uuid(1));
  }

  @Test
  void aServerInAnotherRegionIsFoundThere() {
    fake.add("south", uuid(3), "w-3", "10.2.0.3");
    fake.add("west", uuid(50), "not-ours", "10.3.0.1");

    Inventory inventory = cloud().snapshot(servers(4));

    assertThat(inventory.region()).isEqualTo("north");
    assertThat(inventory.instances().get(uuid(3)).region()).isEqualTo("south");
    assertThat(inventory.instances().get(uuid(3)).providerId().value())
        .isEqualTo("openstack:///" + uuid(3));
    assertThat(inventory.instances()).hasSize(4);
  }

  @Test
  void everyDeclaredRegionIsListedAndRegionalIdsAreAChoice(@TempDir Path folder)
      throws IOException {
    fake.add("south", uuid(3), "w-3", "10.2.0.3");
    Path clouds =
        Files.writeString(folder.resolve("clouds.yaml"), "clouds: {a: {regions: [north, south]}}");
    Path conf = CloudConfs.write(fake.login(), "use-clouds = true", "clouds-file = " + clouds);

    Inventory inventory =
        Cloud.openStack(conf, Map.of("OS_CCM_REGIONAL", "true")).snapshot(List.of());

    assertThat(inventory.instances().get(uuid(3)).providerId().value())
        .isEqualTo("openstack://south/" + uuid(3));
  }

  @Test
  void aRegionThatTheCatalogLacksIsUnknown() {
    Inventory inventory =
        cloud()
            .snapshot(
                List.of(
                    servers(1).get(0),
                    Fleet.old("openstack://east/" + uuid(8)),
                    Fleet.old("aws:///a/i-1")));

    assertThat(reason(inventory, uuid(8))).contains("east");
    assertThat(inventory.problem()).isNull();
  }

  @Test
  void troubleInAnUndeclaredRegionLeavesOnlyTheUnlistedOpen() {
    fake.add("south", uuid(50), "other", "10.2.0.3");
    fake.fail(Call.LOOKUP, new Fault.Status(403), 1, 1);

    Inventory inventory = cloud().snapshot(servers(4));

    assertThat(reason(inventory, uuid(3))).contains("south", "403");
    assertThat(inventory.problem()).isNull();
  }

  @Test
  void flavorsAreNamedOnAnOldNovaAndByIdWhereTheNameIsNoLabel() {
    fake.add(uuid(7), "gpu", "10.1.0.7").putObject("flavor").put("original_name", "Large (GPU)");
    assertThat(cloud().snapshot(List.of()).instances().get(uuid(7)).type()).isEqualTo("flavor-2");

    fake.newestMicroversion(38);
    assertThat(cloud().snapshot(List.of()).instances().get(uuid(0)).type()).isEqualTo("m1.small");
    assertThat(fake.calls(Call.FLAVORS)).isEqualTo(2);
  }

  @Test
  void aTokenIsRenewedWhenRevokedAndBeforeItRunsOut() {
    Cloud cloud = cloud();
    cloud.snapshot(servers(3));
    fake.revokeTokens();
    fake.tokenLife(Duration.ZERO);

    assertThat(cloud.snapshot(servers(3)).problem()).isNull();
    assertThat(fake.calls(Call.LOGIN)).isEqualTo(2);

    int lists = fake.calls(Call.LIST);
    assertThat(cloud.snapshot(servers(3)).problem()).isNull();
    assertThat(fake.calls(Call.LOGIN)).isGreaterThan(2);
    assertThat(fake.calls(Call.LIST)).as("no request was refused").isEqualTo(lists + 1);
  }

  @Test
  void aRotatedSecretIsPickedUp() throws IOException {
    Map<String, String> wrong = fake.login();
    wrong.put("password", "planted-secret-old");
    Path conf = CloudConfs.write(wrong);
    Cloud cloud = Cloud.openStack(conf, Map.of());
    assertThat(cloud.snapshot(servers(3)).problem())
        .contains("Keystone", "401")
        .doesNotContain("planted");
    assertThat(fake.calls(Call.LOGIN)).as("a wrong password is not retried").isEqualTo(1);

    Files.write(conf, Files.readAllBytes(fake.cloudConf()));

    assertThat(cloud.snapshot(servers(3)).instances()).hasSize(3);
  }

  @Test
  void aTrustIsTheScopeOfItsTrustee() {
    Map<String, String> login =
        Map.of(
            "auth-url",
            fake.url(),
            "trust-id",
            "t1",
            "trustee-id",
            "u1",
            "trustee-password",
            FakeOpenStack.PASSWORD);

    assertThat(Cloud.openStack(CloudConfs.write(login), Map.of()).snapshot(List.of()).instances())
        .hasSize(3);
    assertThat(fake.lastLogin().path("scope")).hasToString("{\"OS-TRUST:trust\":{\"id\":\"t1\"}}");
    assertThat(fake.lastLogin().at("/identity/password/user/id").asText()).isEqualTo("u1");
  }

  @Test
  void throttlingIsRetriedUnlessTheCloudAsksForLonger() {
    fake.fail(Call.LIST, new Fault.Throttled(0), 0, 2);
    assertThat(cloud().snapshot(servers(3)).problem()).isNull();

    fake.fail(Call.LIST, new Fault.Throttled(120));
    Cloud cloud = cloud();
    assertThat(cloud.snapshot(servers(3)).problem()).contains("429");
    assertThat(fake.calls(Call.LIST)).isEqualTo(4);
    assertThat(cloud.lastError().orElseThrow().retryAfter()).hasSeconds(120);
  }

  @Test
  void aFileThatCannotLogInIsBadInput() {
    assertThatThrownBy(
            () -> Cloud.openStack(CloudConfs.write(Map.of("auth-url", fake.url())), Map.of()))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("password");
    assertThatThrownBy(() -> cloud("ca-file = /nowhere/ca.pem"))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("ca-file");
    assertThatThrownBy(() -> cloud("auth_url = x"))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("underscore");
    assertThatThrownBy(
            () ->
                Cloud.configured(Optional.of(fake.cloudConf()), Optional.of("eu-west-1"), Map.of()))
        .hasMessageContaining("both");
    assertThat(fake.calls()).isZero();
  }
}
