package dev.nameplate.cli.cloudconfig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.CertificateAuthority;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.cloud.FakeCloud.Call;
import dev.nameplate.testbed.cloud.Fault;
import dev.nameplate.testbed.openstack.CloudConfs;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import dev.nameplate.testbed.openstack.RealOpenStack;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LoginTest {
  private final Workbench bench = new Workbench();

  private List<String> login(Map<String, String> login, String... changes) {
    for (int index = 0; index < changes.length; index += 2) {
      login.put(changes[index], changes[index + 1]);
    }
    return bench.check(CloudConfs.write(login), "--login");
  }

  @Test
  void theFailingStepIsNamed() {
    try (FakeOpenStack fake = new FakeOpenStack()) {
      assertThat(bench.run("check", fake.cloudConf(), "--login").orThrow().stdout())
          .contains("logged in to the project cluster", "listed servers in the region north");

      int logins = fake.calls(Call.LOGIN);
      assertThat(login(fake.login(), "password", "planted-wrong"))
          .singleElement()
          .asString()
          .startsWith("login-credentials");
      assertThat(fake.calls(Call.LOGIN)).as("attempts towards a lock-out").isEqualTo(logins + 1);

      assertThat(login(fake.login(), "region", "North"))
          .singleElement()
          .asString()
          .startsWith("login-region")
          .contains("only in north");
      assertThat(login(fake.login(), "auth-url", fake.url() + "/dashboard"))
          .singleElement()
          .asString()
          .startsWith("login-endpoint");

      fake.fail(Call.LIST, new Fault.Status(403));
      assertThat(login(fake.login())).singleElement().asString().startsWith("login-compute");
    }
  }

  @Test
  void anUnreachableKeystoneIsUndecided() {
    Path conf;
    try (FakeOpenStack fake = new FakeOpenStack()) {
      conf = fake.cloudConf();
    }

    Result result = bench.run("check", conf, "--login");

    assertThat(result.status()).isEqualTo(3);
    assertThat(result.stdout()).contains("login-unreachable", "refused");
  }

  @Test
  @Tag("openstack")
  void theRealKeystoneTakesAPasswordAndAnApplicationCredential() {
    RealOpenStack real = RealOpenStack.get();
    bench.environment.putAll(
        Map.of(
            "OS_AUTH_URL",
            real.tlsAuthUrl(),
            "OS_CACERT",
            real.caFile().toString(),
            "OS_USERNAME",
            "nameplate",
            "OS_PASSWORD",
            real.passwordLogin().get("password"),
            "OS_PROJECT_NAME",
            "cluster",
            "OS_USER_DOMAIN_NAME",
            "Default",
            "OS_PROJECT_DOMAIN_ID",
            "default"));
    Path rendered = bench.folder.resolve("cloud.conf");
    bench.run("render", "--from-env", "--out", rendered).orThrow();

    for (Path conf : List.of(rendered, CloudConfs.write(real.applicationCredentialLogin()))) {
      assertThat(bench.run("check", conf, "--login").orThrow().stdout())
          .contains("the project cluster", "listed servers in the region RegionOne");
    }
  }

  @Test
  @Tag("openstack")
  void theRealKeystonesRefusalsAreToldApart() {
    RealOpenStack real = RealOpenStack.get();
    Path otherCa =
        bench.write("other.pem", CertificateAuthority.create().credential().certificate());

    assertThat(login(real.passwordLogin(), "password", "planted"))
        .singleElement()
        .asString()
        .startsWith("login-credentials");
    assertThat(login(real.passwordLogin(), "domain-name", "Other"))
        .singleElement()
        .asString()
        .startsWith("login-credentials");
    assertThat(login(real.passwordLogin(), "tenant-name", "other"))
        .singleElement()
        .asString()
        .startsWith("login-project")
        .contains("cluster, empty");
    assertThat(login(real.passwordLogin(), "tenant-name", "admin"))
        .singleElement()
        .asString()
        .startsWith("login-project");
    assertThat(login(real.passwordLogin(), "region", "regionone"))
        .singleElement()
        .asString()
        .startsWith("login-region")
        .contains("RegionOne");
    assertThat(login(real.passwordLogin(), "os-endpoint-type", "internal"))
        .singleElement()
        .asString()
        .startsWith("login-region")
        .contains("no internal");
    assertThat(
            login(
                real.passwordLogin(), "auth-url", real.tlsAuthUrl(), "ca-file", otherCa.toString()))
        .singleElement()
        .asString()
        .startsWith("login-tls");
    assertThat(login(real.passwordLogin(), "auth-url", real.tlsAuthUrl()))
        .singleElement()
        .asString()
        .startsWith("login-tls");
    assertThat(login(real.applicationCredentialLogin(), "application-credential-secret", "planted"))
        .singleElement()
        .asString()
        .startsWith("login-credentials");
    assertThat(login(real.applicationCredentialLogin(), "application-credential-id", "0123"))
        .singleElement()
        .asString()
        .startsWith("login-credentials");
    assertThat(
            login(
                real.applicationCredentialLogin(),
                "auth-url",
                real.authUrl().replace("/v3", "/identity")))
        .singleElement()
        .asString()
        .startsWith("login-endpoint");
  }
}
