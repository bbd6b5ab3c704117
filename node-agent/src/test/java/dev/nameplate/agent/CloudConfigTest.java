package dev.nameplate.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CloudConfigTest extends OnAMachine {
  private static final String CREDENTIALS =
      """
      cloud-config:
        Global:
          auth-url: https://keystone.example/v3
          user-id: 0123
          tenant-id: 007
          password: 'MARKED#one;"two" ${HOME}\\'
        Networking:
          public-network-name: [ext-a, ext-b]
      """;

  @Test
  void theUsersFileIsInstalledByteForByteAndPrivate() throws IOException {
    host.write(CONFIG, CREDENTIALS).write(CLOUD_CONF, GOOD_CLOUD_CONF);
    apply("--cloud-config-file", saved("own.conf", GOOD_CLOUD_CONF)).orThrow();
    assertThat(file(CLOUD_CONF)).hasBinaryContent(GOOD_CLOUD_CONF.getBytes(UTF_8));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file(CLOUD_CONF))))
        .isEqualTo("rw-------");
  }

  @Test
  void oneIsGeneratedFromTheAgentsOwnConfig() throws IOException {
    host.write(CONFIG, CREDENTIALS);
    assertThat(codes(apply().json())).containsExactly("config-readable");
    Files.setPosixFilePermissions(file(CONFIG), PosixFilePermissions.fromString("rw-------"));
    apply().orThrow();
    assertThat(host.read(CLOUD_CONF))
        .contains(
            "user-id = \"0123\"",
            "tenant-id = \"007\"",
            "password = \"MARKED#one;\\\"two\\\" ${HOME}\\\\\"",
            "name = \"ext-a\"",
            "name = \"ext-b\"");
  }

  @Test
  void incompleteCredentialsNameWhatIsMissing() {
    host.write(CONFIG, "cloud-config: {username: a, password: MARKED}");
    Result result = apply();
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.stderr()).contains("agent.yaml", "auth-url");
  }

  @Test
  void aFileThatTheCloudControllerWouldRefuseIsNotInstalled() {
    host.write(CLOUD_CONF, "old");
    String broken = saved("own.conf", "[Global]\nauth_url = https://keystone.example/v3\n");
    assertThat(refused(2, "--cloud-config-file", broken)).contains("own.conf:2", "auth-url");
    host.enrol("host-1");
    assertThat(apply("--cloud-config-file", broken).status()).isEqualTo(1);
    assertThat(host.read(CLOUD_CONF)).isEqualTo("old");
    assertThat(host.kubeletArguments()).contains("--provider-id=" + ID1);
  }

  @Test
  void aWarningDoesNotBlockIt() {
    String doubtful = GOOD_CLOUD_CONF + "\nproject-id = 1\n";
    Result result = apply("--cloud-config-file", saved("own.conf", doubtful));
    assertThat(codes(result.json())).contains("config-key-unknown");
    assertThat(host.read(CLOUD_CONF)).isEqualTo(doubtful);
  }

  @Test
  void aRelativePathInTheConfigFileLiesBesideIt() {
    host.write(CONFIG, "cloud-config-file: own.conf\n")
        .write("etc/nameplate/own.conf", GOOD_CLOUD_CONF);
    apply().orThrow();
    assertThat(host.read(CLOUD_CONF)).isEqualTo(GOOD_CLOUD_CONF);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "!a MARKED",
        "!MARKED",
        "!!MARKED",
        "&MARKED",
        "\"\\UMARKED12\"",
        "\"MARKED\\UFFFFFFFF\""
      })
  void aPasswordThatYamlWouldChangeIsRefused(String typed) {
    host.write(CONFIG, CREDENTIALS.replaceFirst("'MARKED.*", Matcher.quoteReplacement(typed)));
    assertThat(refused(2))
        .contains("agent.yaml")
        .containsAnyOf("in quotes", "escape")
        .doesNotContain("MARKED");
    assertThat(apply("--verbose").stderr()).doesNotContain("MARKED");
  }
}
