package dev.nameplate.cli.cloudconfig;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest {
  private static final String GOOD =
      """
      [Global]
      auth-url = https://keystone.example/v3
      username = kube
      tenant-id = 0123
      domain-name = Default
      password = planted
      """;
  private static final String CLOUDS =
      """
      clouds:
        a:
          auth: {auth_url: "https://keystone.example/v3", application_credential_id: 0123, application_credential_secret: planted}
          region_name: north
      """;

  private final Workbench bench = new Workbench();

  private List<String> check(String text) {
    return bench.check(bench.write("f", text));
  }

  private Path usingClouds(String clouds, String more) {
    return bench.write(
        "f",
        "[Global]\nuse-clouds = true\nclouds-file = "
            + bench.write("clouds.yaml", clouds)
            + "\n"
            + more);
  }

  @Test
  void aGoodFilePassesWithEitherLineEnd() {
    assertThat(bench.run("check", bench.write("f", GOOD)).orThrow().stdout())
        .contains("no problems found");
    assertThat(check(GOOD.replace("\n", "\r\n"))).isEmpty();
    assertThat(check(Workbench.sample("cloud.conf"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          user_domain_name = Default       | config-syntax f:7:5:        | write: user-domain-name = Default
          region: north                    | config-syntax f:7:7:        | write: region = north
          ca-file = C:\\ca.pem             | config-syntax f:7:11:       | ca-file = "C:\\\\ca.pem"
          token = a\\planted               | config-syntax f:7:9:        | token = "…"
          token = a"planted                | config-syntax f:7:9:        | not closed
          export OS_PASSWORD=planted       | config-syntax f:7:8:        | shell command
          planted+secret                   | config-syntax f:7:8:        | write:
          plantedsecret=                   | config-key-unknown f:7:     | the word on this line
          trustee-password = x#planted;two | config-value-cut f:7:       | cut at '#'
          trustee-password = x;planted     | config-value-cut f:7:       | cut at ';'
          trustee-password = 'planted'     | config-value-quotes f:7:    | single quotes
          trustee-password = a"planted"b   | config-value-quotes f:7:    | dropped
          region = ${REGION}               | config-value-invalid f:7:   | placeholder
          project-name = a                 | config-key-unknown f:7:     | write tenant-name
          regoin = a                       | config-key-unknown f:7:     | write region
          subnet-id = a                    | config-key-unknown f:7:     | under [LoadBalancer]
          secret-name = a                  | config-key-removed f:7:     | removed
          use-clouds = maybe               | config-value-type f:7:      | true or false
          password = planted2              | config-key-repeated f:7:    | f:6
          tls-insecure = yes               | config-value-invalid f:7:   | exactly true
          tls-insecure = true              | config-tls-insecure f:7:    | ca-file
          user-id = 1                      | config-credentials f:       | both username and user-id
          domain-id = default              | config-credentials f:       | both by ID and by name
          application-credential-id = 1    | config-credentials f:       | beside an application credential
          ca-file = /nowhere/ca.pem        | config-file-missing f:7:    | /nowhere/ca.pem
          [Global                          | config-syntax f:7:8:        | header
          """)
  void namesTheLineTheCauseAndTheRemedy(String line, String start, String advice) {
    assertThat(check(GOOD + line + "\n"))
        .singleElement()
        .asString()
        .startsWith(start)
        .contains(advice);
    assertThat(bench.run("check", bench.folder.resolve("f")).status()).isEqualTo(1);
  }

  @Test
  void encodingsThatGcfgRefusesAreNamed() {
    assertThat(check("\ufeff" + GOOD))
        .singleElement()
        .asString()
        .contains("f:1:1", "byte-order mark");
    assertThat(check(GOOD.replace('\n', '\r')))
        .singleElement()
        .asString()
        .contains("carriage return");
    assertThat(check("; note\r" + GOOD.replace('\n', '\r')))
        .first()
        .asString()
        .contains("carriage return");
    assertThat(bench.run("show", bench.folder.resolve("f")).stderr()).contains("has problems");
    assertThat(bench.check(bench.write("f", GOOD.getBytes(UTF_16))))
        .singleElement()
        .asString()
        .contains("UTF-16");
  }

  @Test
  void aDollarSignIsHarmlessAndATrailingBackslashIsNot() {
    assertThat(check(GOOD.replace("planted", "planted$x"))).isEmpty();
    assertThat(check(GOOD.replace("planted", "planted\\\nregion = north")))
        .singleElement()
        .asString()
        .contains("f:6", "backslash");
  }

  @Test
  void aSecretThatLandsInAnotherValueStaysHidden() {
    Path file =
        bench.write(
            "f",
            "[Global]\nauth-url = https://u:planted@k/v3\nca-file = /ca\\\npassword = planted\n");

    assertThat(bench.check(file)).anyMatch(finding -> finding.contains("backslash"));
    assertThat(bench.run("show", file).stdout()).contains("https://********@k/v3");
  }

  @Test
  void aFileThatOthersCanReadIsReported() throws IOException {
    Path file =
        Files.setPosixFilePermissions(
            bench.write("f", GOOD), PosixFilePermissions.fromString("rw-r--r--"));

    assertThat(bench.check(file)).singleElement().asString().startsWith("config-file-readable");
  }

  @Test
  void showMasksSecretsAndGivesEachOrigin() {
    Path file = usingClouds(CLOUDS, "region = south\n");

    assertThat(bench.run("show", file).orThrow().stdout())
        .containsPattern("region = \"south\" +# .*/f:4\n")
        .containsPattern("application-credential-id = \"0123\" +# .*/clouds.yaml:3\n")
        .contains("application-credential-secret = \"********\"");
    assertThat(bench.run("show", file, "-o", "json").json().at("/Global/auth-url").asText())
        .isEqualTo("https://keystone.example/v3");
    assertThat(bench.shown(file)).containsEntry("Global.application-credential-secret", "planted");
    assertThat(bench.refusal("show", bench.write("f", "[Global]\npass_word = planted")))
        .contains("f:2:5");
  }

  @Test
  void cloudsYamlSettingsThatAreNotCarriedOverAreReported() {
    assertThat(bench.check(usingClouds(CLOUDS, ""))).isEmpty();
    assertThat(bench.check(usingClouds(CLOUDS + "    verify: false\n", "")))
        .singleElement()
        .asString()
        .startsWith("config-clouds-ignored clouds.yaml:5")
        .contains("verify", "CA bundle");
    assertThat(bench.check(usingClouds(CLOUDS + "    cacert: /home/me/ca.pem\n", "")))
        .singleElement()
        .asString()
        .startsWith("config-file-missing clouds.yaml:5");
    assertThat(bench.check(usingClouds(CLOUDS.replace("region_name", "region-name"), "")))
        .singleElement()
        .asString()
        .contains("write region_name");
    assertThat(bench.check(usingClouds(CLOUDS, "cloud = b\n")))
        .singleElement()
        .asString()
        .startsWith("config-clouds-unusable")
        .contains("no cloud 'b'");
  }

  @Test
  void aNamedCloudReplacesTheInlineLogin() {
    Path file = usingClouds(CLOUDS, "cloud = a\npassword = planted-inline\n");

    assertThat(bench.check(file))
        .singleElement()
        .asString()
        .startsWith("config-clouds-overrides f:5");
    assertThat(bench.shown(file)).doesNotContainKey("Global.password");
  }

  @Test
  void aSecondRegionIsAWarningOfDeletion() {
    String twoEntries = CLOUDS + CLOUDS.replace("clouds:\n  a", "  b").replace("north", "south");

    for (String clouds : List.of(CLOUDS + "    regions: [north, {name: south}]\n", twoEntries)) {
      assertThat(bench.run("check", usingClouds(clouds, "cloud = a\n")).stdout())
          .contains("config-regions", "also declares south", "deletes it");
    }
  }

  @Test
  void manifestsAreOpened() {
    String encoded = Base64.getEncoder().encodeToString(GOOD.getBytes(UTF_8));
    bench.stdin = "{\"kind\":\"Secret\",\"data\":{\"any\":\"" + encoded + "\"}}";
    assertThat(bench.shown(Path.of("-"))).containsEntry("Global.tenant-id", "0123");

    JsonNode report =
        bench
            .run(
                "check",
                bench.write("f", Workbench.sample("secret.yaml").getBytes(UTF_16)),
                "-o",
                "json")
            .orThrow()
            .json();
    assertThat(report.at("/notChecked/0/what").asText()).isEqualTo("ca-file /etc/config/ca.crt");

    assertThat(check("kind: ConfigMap\ndata:\n  config: |\n" + GOOD.indent(4)))
        .singleElement()
        .asString()
        .contains("move the file to a Secret");
    assertThat(
            bench.refusal(
                "check", bench.write("f", "kind: Secret\ndata:\n  cloud.conf: planted!\n")))
        .contains("f:3", "not base64");

    Path two = bench.write("f", "kind: Secret\ndata: {a: " + encoded + ", b: " + encoded + "}");
    assertThat(bench.refusal("check", two)).contains("several", "--key");
    assertThat(bench.check(two, "--key", "b")).isEmpty();
  }

  @Test
  void aManifestsOwnCloudsYamlIsUsed() {
    String manifest =
        """
        kind: Secret
        stringData:
          cloud.conf: |
            [Global]
            use-clouds = true
            clouds-file = /etc/pod/clouds.yaml
        """;

    assertThat(bench.shown(bench.write("f", manifest + "  clouds.yaml: |\n" + CLOUDS.indent(4))))
        .containsEntry("Global.region", "north");
    assertThat(bench.run("check", bench.write("f", manifest), "--login").status())
        .as("a login that was not tried")
        .isEqualTo(3);
  }

  @Test
  void inputThatCannotBeReadIsRefused() {
    assertThat(bench.refusal("check", bench.folder.resolve("none"))).contains("no such file");
    assertThat(bench.refusal("check", bench.write("f", new byte[(1 << 20) + 1]))).contains("1 MiB");
    assertThat(bench.refusal("check")).contains("FILE");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"username: bob, password: planted", "username: \"bob\", \"password\":\"planted\""})
  void aSecretOnAnotherKeysLineStaysOutOfTheCorrectedLine(String line) {
    assertThat(bench.check(bench.write("cloud.conf", "[Global]\n" + line + "\n")))
        .singleElement()
        .asString()
        .endsWith("write: username = …");
  }
}
