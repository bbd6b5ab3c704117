package dev.nameplate.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.inventory.Inventory;
import dev.nameplate.core.inventory.Wanted;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.testbed.openstack.CloudConfs;
import dev.nameplate.testbed.openstack.RealOpenStack;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("openstack")
class RealOpenStackInventoryTest {
  private final RealOpenStack real = RealOpenStack.get();

  private Inventory snapshot(Map<String, String> login) {
    List<Wanted> wanted =
        Stream.concat(
                real.servers().stream().map(RealOpenStack.Server::id), Stream.of(Fleet.uuid(1)))
            .map(id -> Fleet.old("openstack:///" + id))
            .toList();
    return Cloud.openStack(CloudConfs.write(login), Map.of()).snapshot(wanted);
  }

  @Test
  void aReaderListsEveryPageAndLearnsWhatIsGone() {
    Inventory inventory = snapshot(real.passwordLogin());

    assertThat(inventory.problem()).isNull();
    assertThat(inventory.instances()).hasSameSizeAs(real.servers());
    assertThat(inventory.absent()).containsExactly(Fleet.uuid(1));
    RealOpenStack.Server server = real.named("worker-1").get(0);
    Instance instance = inventory.instances().get(server.id());
    assertThat(instance)
        .isEqualTo(
            new Instance(
                server.id(),
                new ProviderId("openstack:///" + server.id()),
                "worker-1",
                List.of(new NodeAddress("InternalIP", server.address())),
                "nova",
                RealOpenStack.REGION,
                "m1.small",
                Map.of("role", "worker"),
                instance.created()));
    assertThat(instance.created()).isAfter(Instant.EPOCH);
  }

  @Test
  void everyWayToLogInSeesTheSame() {
    Inventory expected = snapshot(real.passwordLogin());
    Map<String, String> byIds =
        Map.of(
            "auth-url",
            real.tlsAuthUrl().replace("/v3", "/"),
            "ca-file",
            real.caFile().toString(),
            "user-id",
            real.userId(),
            "tenant-id",
            real.projectId(),
            "password",
            real.passwordLogin().get("password"),
            "region",
            RealOpenStack.REGION);
    Map<String, String> byName = real.applicationCredentialLogin();
    byName.remove("application-credential-id");
    byName.putAll(
        Map.of(
            "application-credential-name",
            "inventory",
            "username",
            "nameplate",
            "domain-id",
            "default",
            "tenant-name",
            "cluster",
            "auth-url",
            real.tlsAuthUrl(),
            "tls-insecure",
            "true"));

    assertThat(List.of(byIds, byName, real.applicationCredentialLogin()))
        .allSatisfy(login -> assertThat(snapshot(login)).isEqualTo(expected));
  }

  @Test
  void theWrongProjectIsSuspectedAndNothingIsGone() {
    Map<String, String> login = real.passwordLogin();
    login.put("tenant-name", "empty");

    Inventory inventory = snapshot(login);

    assertThat(Fleet.reason(inventory, Fleet.uuid(1))).contains("the project empty", "scope");
  }
}
