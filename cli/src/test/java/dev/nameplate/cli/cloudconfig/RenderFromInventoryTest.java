package dev.nameplate.cli.cloudconfig;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RenderFromInventoryTest {
  private static final String PREFIX = "openshift_cloudprovider_openstack_";

  private final Workbench bench = new Workbench();

  @BeforeEach
  void setPassword() {
    bench.environment.put("OS_PASSWORD", Workbench.SECRET);
  }

  private Path inventory(String moreVariables) {
    return bench.write(
        "hosts",
        "[OSEv3:vars]\n"
            + "Pauth_url=https://k/v3\nPusername=kube\nPpassword=planted\nPdomain_name=Default\nPtenant_name=a\n"
                .replace("P", PREFIX)
            + moreVariables.replace("@", PREFIX)
            + "\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"inventory.ini", "inventory.yaml"})
  void everyVariableReachesItsKey(String sample) {
    Path file = bench.write("hosts", "\ufeff" + Workbench.sample(sample).replace("\n", "\r\n"));
    Path ca = bench.folder.resolve("ca.pem");

    assertThat(bench.rendered("--from-inventory", file, "--ca-out", ca))
        .isEqualTo(
            Map.ofEntries(
                Map.entry("Global.auth-url", "https://keystone.example:5000/v3"),
                Map.entry("Global.username", "kube"),
                Map.entry("Global.password", Workbench.SECRET),
                Map.entry("Global.domain-id", "default"),
                Map.entry("Global.tenant-id", "0123"),
                Map.entry("Global.region", "north"),
                Map.entry("Global.ca-file", "/etc/origin/cloudprovider/openstack.crt"),
                Map.entry("LoadBalancer.subnet-id", "subnet-1"),
                Map.entry("LoadBalancer.floating-network-id", "net-1"),
                Map.entry("LoadBalancer.use-octavia", "false"),
                Map.entry("BlockStorage.ignore-volume-az", "true"),
                Map.entry("BlockStorage.bs-version", "v2")));
    assertThat(ca).hasContent("-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n");
    assertThat(bench.run("render", "--from-inventory", file, "--secret").stdout())
        .contains("\"openstack.crt\": ");
  }

  @Test
  void theRolesDefaultsApply() {
    assertThat(bench.rendered("--from-inventory", inventory("")))
        .containsEntry("Global.domain-name", "Default")
        .containsEntry("Global.tenant-name", "a")
        .containsEntry("BlockStorage.ignore-volume-az", "false")
        .doesNotContainKey("LoadBalancer.use-octavia");
    assertThat(bench.rendered("--from-inventory", inventory("@lb_subnet_id=s")))
        .containsEntry("LoadBalancer.use-octavia", "true");
  }

  @Test
  void confFileWinsByteForByte() {
    String own = Workbench.sample("cloud.conf").replace("\n", "\r\n");
    bench.write("own.conf", own);

    assertThat(
            bench
                .run(
                    "render",
                    "--from-inventory",
                    inventory("@conf_file={{ inventory_dir }}/own.conf"))
                .orThrow()
                .stdout())
        .isEqualTo(own);

    Map<String, String> expected = bench.shown(bench.folder.resolve("own.conf"));
    expected.put("Global.region", "south");
    assertThat(
            bench.rendered(
                "--from-inventory",
                inventory("@conf_file=own.conf"),
                "--set",
                "Global.region=south"))
        .isEqualTo(expected);

    bench.write("own.conf", "\ufeff" + own);
    assertThat(bench.refusal("render", "--from-inventory", inventory("@conf_file=own.conf")))
        .contains("own.conf:1:1", "byte-order mark");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          planted#one;two        | planted#one;two
          "planted # one" # why  | planted # one
          'plan\\'ted\\d'        | plan'ted\\d
          '"planted#"'           | planted#
          0123                   | 0123
          """)
  void passwordsKeepEveryCharacter(String written, String value) {
    assertThat(bench.rendered("--from-inventory", inventory("@password=" + written)))
        .containsEntry("Global.password", value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          @password=a #planted                ~ may be a comment
          @password="planted                  ~ unclosed quote
          @password={{ vault_password }}      ~ do not set
          @password={{ planted | b64decode }} ~ only Ansible
          @region={{ lookup('pipe', 'id') }}  ~ only Ansible
          @region={{ @region }}               ~ refers to itself
          @region: north                      ~ only '='
          """)
  void whatCannotBeToldIsRefusedByLine(String line, String cause) {
    bench.environment.remove("OS_PASSWORD");

    assertThat(bench.refusal("render", "--from-inventory", inventory(line)))
        .contains("hosts:7", cause);
  }

  @Test
  void groupVarsBeatTheInventoryAndAVaultIsNotGuessedAt() {
    bench.write("group_vars/all.yml", PREFIX + "region: all\n" + PREFIX + "username: all");
    bench.write(
        "group_vars/OSEv3/cloud.yml",
        PREFIX
            + "region: cluster\n"
            + PREFIX
            + "password: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  3132");

    assertThat(bench.rendered("--from-inventory", inventory("@region=inventory")))
        .containsEntry("Global.region", "cluster")
        .containsEntry("Global.username", "all")
        .containsEntry("Global.password", Workbench.SECRET);

    bench.environment.remove("OS_PASSWORD");
    assertThat(bench.refusal("render", "--from-inventory", inventory("")))
        .contains("Ansible Vault", "OS_PASSWORD");
  }

  @Test
  void hostsThatDisagreeNeedAChoice() {
    Path file = inventory("@region=north\n[nodes]\nnode1 @region='south'");

    assertThat(bench.refusal("render", "--from-inventory", file))
        .contains("hosts:9", "hosts:7", "--set Global.region");
    assertThat(bench.rendered("--from-inventory", file, "--set", "Global.region=south"))
        .containsEntry("Global.region", "south");
  }

  @Test
  void incompleteCredentialsNameTheVariable() {
    assertThat(
            bench.refusal(
                "render",
                "--from-inventory",
                inventory("@username={{ lookup('env', 'OS_USERNAME') }}\n@domain_name=")))
        .contains("OS_USERNAME, which is not set", PREFIX + "username", PREFIX + "domain_name");
    assertThat(
            bench.refusal("render", "--from-inventory", bench.write("hosts", "[nodes]\nnode1\n")))
        .contains("sets no " + PREFIX);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "group_vars/nodes.yml",
        "group_vars/nodes/cloud.yaml",
        "host_vars/n1.example",
        "host_vars/n1.example.yml"
      })
  void theFilesOfOtherGroupsAndOfHostsCountToo(String name) {
    String hosts = "\n[nodes]\nn1.example:2222 a=b";
    bench.write("group_vars/staging.yml", PREFIX + "region: of-another-inventory");
    bench.write(name, PREFIX + "region: south");

    assertThat(bench.rendered("--from-inventory", inventory(hosts)))
        .containsEntry("Global.region", "south");
    assertThat(bench.refusal("render", "--from-inventory", inventory("@region=north" + hosts)))
        .contains(name + ":1", "differs from hosts:7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{{ '' | default('LONG') }}", "{{ lookup('file', 'blank') }}"})
  void goingThroughALongTextOverAndOverIsRefused(String template) {
    String blank = " ".repeat(500_000);
    bench.write("blank", blank);
    Path file =
        inventory(
            "empty=" + template.replace("LONG", blank) + "\n@region=" + "{{ empty }}".repeat(50));

    assertThat(bench.refusal("render", "--from-inventory", file)).contains("expands to too much");
  }
}
