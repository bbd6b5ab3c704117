package dev.nameplate.cli.cloudconfig;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RenderCommandTest {
  private static final Map<String, String> LOGIN =
      Map.of(
          "Global.auth-url", "https://keystone.example:5000/v3",
          "Global.username", "kube",
          "Global.password", Workbench.SECRET,
          "Global.tenant-id", "0123",
          "Global.tenant-name", "Équipe 1",
          "Global.user-domain-name", "Default",
          "Global.region", "north",
          "Global.os-endpoint-type", "public");

  private final Workbench bench = new Workbench();

  @BeforeEach
  void setPassword() {
    bench.environment.put("OS_PASSWORD", Workbench.SECRET);
  }

  private Path openRc(String moreLines) {
    return bench.write("rc", Workbench.sample("horizon-openrc.sh") + moreLines + "\n");
  }

  @Test
  void theEnvironmentGivesAPrivateFileWithEveryValueQuoted() throws IOException {
    bench.environment.putAll(
        Map.of(
            "OS_AUTH_URL",
            "https://k/v3",
            "OS_USERNAME",
            "kube",
            "OS_PROJECT_ID",
            "0123",
            "OS_TENANT_ID",
            "old",
            "OS_USER_DOMAIN_NAME",
            "Default"));
    Path out = bench.folder.resolve("new/cloud.conf");

    bench
        .run(
            "render",
            "--from-env",
            "--out",
            out,
            "--set",
            "LoadBalancer.enabled=no",
            "--set",
            "LoadBalancerClass.a.b.subnet-id=x=y")
        .orThrow();

    assertThat(out)
        .hasContent(
            """
            [Global]
            auth-url = "https://k/v3"
            username = "kube"
            password = "planted#secret;\\"\\\\$"
            tenant-id = "0123"
            user-domain-name = "Default"

            [LoadBalancer]
            enabled = false

            [LoadBalancerClass "a.b"]
            subnet-id = "x=y"
            """);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(out)))
        .isEqualTo("rw-------");
    assertThat(bench.check(out)).isEmpty();
  }

  @Test
  void anApplicationCredentialDropsTheLeftoversOfAPasswordLogin() {
    bench.environment.putAll(
        Map.of(
            "OS_AUTH_URL",
            "https://k/v3",
            "OS_USERNAME",
            "kube",
            "OS_PROJECT_NAME",
            "a",
            "OS_APPLICATION_CREDENTIAL_ID",
            "0123",
            "OS_APPLICATION_CREDENTIAL_SECRET",
            "planted"));

    assertThat(bench.rendered("--from-env"))
        .containsOnlyKeys(
            "Global.auth-url",
            "Global.application-credential-id",
            "Global.application-credential-secret");
  }

  @Test
  void whatIsMissingIsNamedAndNothingIsWritten() {
    Path out = bench.folder.resolve("out");

    assertThat(bench.refusal("render", "--from-env", "--out", out))
        .contains("OS_AUTH_URL", "OS_USERNAME", "OS_PROJECT_ID");
    assertThat(out).doesNotExist();
    assertThat(bench.refusal("render")).contains("name one source");
    assertThat(bench.refusal("render", "--from-env", "--from-openrc", "x"))
        .contains("name one source");
    assertThat(bench.refusal("render", "--from-env", "--set", "planted"))
        .contains("Section.key=value");
    assertThat(bench.refusal("render", "--from-openrc", openRc(""), "--out", openRc("")))
        .contains("would be lost");
  }

  @Test
  void anInvisibleCharacterIsKeptAndNoted() {
    assertThat(
            bench
                .run("render", "--from-openrc", openRc("export OS_USERNAME=kube\u00a0"))
                .orThrow()
                .stderr())
        .contains("OS_USERNAME", "no-break space");
  }

  @Test
  void aPasswordThatTheLocaleGarbledIsRefused() {
    bench.environment.put("OS_PASSWORD", "planted\ufffd");

    assertThat(bench.refusal("render", "--from-openrc", openRc(""))).contains("locale");
  }

  @Test
  void aSecretHoldsTheSameFile() {
    assertThat(bench.rendered("--from-openrc", openRc(""), "--secret")).isEqualTo(LOGIN);
    assertThat(bench.folder.resolve("rendered.conf"))
        .content()
        .contains("kind: Secret", "name: \"cloud-config\"", "namespace: \"kube-system\"");
    assertThat(
            bench.refusal(
                "render", "--from-openrc", openRc(""), "--secret", "--secret-name", "a\nb: c"))
        .contains("--secret-name");
  }

  @ParameterizedTest
  @CsvSource({
    "--from-clouds,clouds.yaml",
    "--from-openrc,horizon-openrc.sh",
    "--from-openrc,installer-openrc.sh"
  })
  void aFileGivesOneResultHoweverItIsSaved(String flag, String sample) {
    String text = Workbench.sample(sample);

    for (byte[] saved :
        List.of(
            text.getBytes(UTF_8),
            ("\ufeff" + text.replace("\n", "\r\n")).getBytes(UTF_8),
            text.getBytes(UTF_16),
            text.replace("\n", "  \n").strip().getBytes(UTF_8))) {
      assertThat(bench.rendered(flag, bench.write(sample, saved))).isEqualTo(LOGIN);
    }
  }

  @Test
  void secureYamlBeatsCloudsYamlWhichBeatsTheProfile() {
    bench.write(
        "clouds-public.yaml",
        "public-clouds: {p: {auth: {auth_url: 'https://profile/v3', username: profile},"
            + " region_name: no}}");
    bench.write(".config/openstack/secure.yml", "clouds: {b: {auth: {password: planted-secure}}}");
    Path clouds =
        bench.write(
            "clouds.yaml",
            """
            clouds:
              a: {auth: &login {username: kube, password: planted, project_name: 1e3, default_domain: default}}
              b: {profile: p, auth: {<<: *login}, verify: false}
            """);

    assertThat(bench.refusal("render", "--from-clouds", clouds))
        .contains("several clouds", "a, b", "--cloud");
    assertThat(bench.rendered("--from-clouds", clouds, "--cloud", "b"))
        .isEqualTo(
            Map.of(
                "Global.auth-url",
                "https://profile/v3",
                "Global.username",
                "kube",
                "Global.password",
                "planted-secure",
                "Global.tenant-name",
                "1e3",
                "Global.user-domain-id",
                "default",
                "Global.tenant-domain-id",
                "default",
                "Global.region",
                "no",
                "Global.tls-insecure",
                "true"));
  }

  @Test
  void oneOfSeveralRegionsMustBeChosen() {
    Path clouds =
        bench.write(
            "clouds.yaml",
            Workbench.sample("clouds.yaml")
                .replace(
                    "region_name: \"north\"",
                    "regions: [north, {name: south, values: {interface: internal}}]"));

    assertThat(bench.refusal("render", "--from-clouds", clouds))
        .contains("north, south", "--set Global.region");
    assertThat(bench.rendered("--from-clouds", clouds, "--set", "Global.region=south"))
        .containsEntry("Global.region", "south")
        .containsEntry("Global.os-endpoint-type", "internal");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "!planted",
        "&planted",
        "*planted",
        "@planted",
        "{planted}",
        "planted: x",
        "\"planted\\q\"",
        "%planted",
        "!!planted"
      })
  void aPasswordThatYamlWouldMisreadIsRefusedByLine(String password) {
    Path clouds = bench.write("c", "clouds:\n a:\n  auth:\n   password: " + password + "\n");

    assertThat(bench.refusal("render", "--from-clouds", clouds)).contains("c:4", "quote");
  }

  @Test
  void yamlPastTheLimitsIsRefused() {
    String bomb =
        "a0: &a0 [x, x]\n"
            + IntStream.range(1, 40)
                .mapToObj(n -> "a%d: &a%d [*a%d, *a%d]\n".formatted(n, n, n - 1, n - 1))
                .collect(joining());

    assertThat(bench.refusal("render", "--from-clouds", bench.write("c", bomb)))
        .contains("aliases expand");
    assertThat(bench.refusal("render", "--from-clouds", bench.write("c", "a: &a {<<: *a}")))
        .contains("aliases expand");
    assertThat(bench.refusal("render", "--from-clouds", bench.write("c", "[".repeat(100_000))))
        .contains("nested");
  }

  @Test
  void anOpenRcIsNeverRun() {
    Path witness = bench.folder.resolve("witness");
    Path rc =
        openRc(
            "touch "
                + witness
                + "\nexport OS_REGION_NAME=$(touch "
                + witness
                + ")\nOS_UNUSED=`touch "
                + witness
                + "`");

    assertThat(bench.refusal("render", "--from-openrc", rc))
        .contains("rc:21: OS_REGION_NAME comes from a command");
    assertThat(bench.rendered("--from-openrc", rc, "--set", "region=north")).isEqualTo(LOGIN);
    assertThat(witness).doesNotExist();
  }

  @Test
  void anOpenRcTakesOnlyItsPasswordFromTheShell() {
    bench.environment.put("OS_CACERT", "/of/another/cloud.pem");
    assertThat(bench.rendered("--from-openrc", openRc("export OS_PASSWORD=$(pass show cloud)")))
        .isEqualTo(LOGIN);

    bench.environment.remove("OS_PASSWORD");
    assertThat(bench.refusal("render", "--from-openrc", openRc("")))
        .contains("is asked for", "set OS_PASSWORD")
        .doesNotContain("--set");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          export OS_PASSWORD=a$planted        ~ not set
          export OS_PASSWORD="a$1planted"     ~ '$'
          export OS_PASSWORD=a;planted        ~ cut
          export OS_PASSWORD=a&planted        ~ cut
          export OS_PASSWORD=a>planted        ~ cut
          export OS_PASSWORD=a planted        ~ cut at a space
          export OS_PASSWORD= planted         ~ cut at a space
          export OS_PASSWORD = planted        ~ around '='
          export\u00a0OS_PASSWORD=planted     ~ plain spaces
          export OS_PASSWORD=“planted”        ~ curly
          export OS_PASSWORD=it'splanted      ~ not closed
          [ -f x ] && export OS_USERNAME=a    ~ condition
          """)
  void whatTheShellWouldMisreadIsRefusedByLine(String line, String cause) {
    assertThat(bench.refusal("render", "--from-openrc", openRc(line))).contains("rc:20:", cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "export OS_USERNAME=a#b",
        "export OS_USERNAME=\"a\\\"b\\c\\$\"'$\\'d\\ e",
        "X=1;export OS_USERNAME=${X}2$X${Y:-\"a b\"}${X:-no}",
        "export OS_USERNAME=\"a\nb\"\\\nc",
        "if [ \"$OS_USERNAME\" = no ]; then OS_USERNAME=1; elif [ -n \"$Y\" ]; then OS_USERNAME=2;"
            + " else OS_USERNAME=3; fi",
        "declare -x OS_USERNAME=\"50$\" # it's",
        "test -z \"$Y\" && OS_USERNAME=a || OS_USERNAME=b",
        "export OS_USERNAME=~/a"
      })
  void valuesAreThoseThatBashGives(String line) {
    Path rc = openRc(line);
    String printed =
        Command.of("bash", "-c", ". \"$0\" >/dev/null; printf %s \"$OS_USERNAME\"", rc)
            .environment(Map.of("HOME", bench.folder.toString()))
            .input("x\n")
            .run()
            .orThrow()
            .stdout();

    assertThat(bench.rendered("--from-openrc", rc)).containsEntry("Global.username", printed);
  }

  @Test
  void anOpenRcPastTheLimitsIsRefused() {
    assertThat(bench.refusal("render", "--from-openrc", openRc("A=aaaa\n" + "A=$A$A\n".repeat(60))))
        .contains("4 MiB");
    assertThat(bench.refusal("render", "--from-openrc", openRc("A=" + "${A:-".repeat(100_000))))
        .contains("nested");
  }

  @Test
  void aTildeIsTheHomeFolderInAPathAndNowhereElse() {
    Path file =
        bench.write(
            "clouds.yaml",
            """
            clouds:
              one:
                auth: {auth_url: "https://k/v3", user_id: u, project_id: p, password: ~/planted}
                cacert: ~/ca.pem
            """);

    assertThat(bench.rendered("--from-clouds", file))
        .containsEntry("Global.ca-file", bench.folder + "/ca.pem")
        .containsEntry("Global.password", "~/planted");
  }
}
