package dev.nameplate.e2e.cloudconfig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.CertificateAuthority;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.TestCluster;
import dev.nameplate.testbed.openstack.CloudConfs;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import dev.nameplate.testbed.openstack.RealOpenStack;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The packaged CLI, which {@code make test-native} makes the native one. */
class CloudConfigProgramTest {
  private static final String ONE_NODE =
      """
      {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n", "uid": "1"},
       "status": {"nodeInfo": {"systemUUID": "%s"}}}
      """;

  @Test
  void aRenderedSecretComesBackFromTheApiServerAndLogsIn() {
    TestCluster cluster = TestCluster.shared();
    try (FakeOpenStack cloud = new FakeOpenStack()) {
      Map<String, String> variables =
          Map.of(
              "OS_AUTH_URL",
              cloud.url(),
              "OS_APPLICATION_CREDENTIAL_ID",
              "0123",
              "OS_APPLICATION_CREDENTIAL_SECRET",
              FakeOpenStack.PASSWORD);
      cluster.apply(
          Programs.cli(
                  variables,
                  "cloud-config",
                  "render",
                  "--from-env",
                  "--secret",
                  "--secret-name",
                  "default/0123")
              .orThrow()
              .stdout());
      String stored =
          cluster
              .kubectl("get", "secret", "0123", "-n", "default", "-o", "yaml")
              .orThrow()
              .stdout();

      Result check =
          Programs.command("nameplate", "cloud-config", "check", "-", "--login", "--verbose")
              .input(stored)
              .run()
              .orThrow();

      assertThat(check.stdout())
          .contains("listed servers in the region north")
          .doesNotContain("planted");
      assertThat(check.stderr()).isEmpty();
    } finally {
      cluster.kubectl("delete", "secret", "0123", "-n", "default");
    }
  }

  @Test
  @Tag("openstack")
  void theInventoryLogsInOverTlsWithAPrivateCaAndAClientKey() {
    RealOpenStack cloud = RealOpenStack.get();
    Path folder = Scratch.folder("client-key");
    CertificateAuthority.Credential client = CertificateAuthority.create().client("kube");
    Map<String, String> login = cloud.applicationCredentialLogin();
    login.putAll(
        Map.of(
            "auth-url",
            cloud.tlsAuthUrl(),
            "ca-file",
            cloud.caFile().toString(),
            "cert-file",
            Scratch.write(folder.resolve("crt"), client.certificate()).toString(),
            "key-file",
            Scratch.write(folder.resolve("key"), client.key()).toString()));
    String id = cloud.named("worker-10").get(0).id();

    Result audit =
        Programs.command(
                "nameplate",
                "audit",
                "-f",
                "-",
                "-o",
                "json",
                "--verbose",
                "--cloud-config",
                CloudConfs.write(login).toString())
            .input(ONE_NODE.formatted(id))
            .run();

    assertThat(audit.stdout()).as(audit.stderr()).contains("openstack:///" + id);
  }
}
