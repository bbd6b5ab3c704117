package dev.nameplate.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.core.identity.NodeIps;
import dev.nameplate.core.node.IpAddress;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.metadata.FakeHost;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest extends OnAMachine {
  @Test
  void anExplicitNameBeatsTheCloudsAndTheLosersAreShown() {
    onAws("ip-10-0-1-7.ec2.internal");
    Result result = agent("identify", "--node-name", "Pay-01").orThrow();
    assertThat(result.stdout())
        .containsPattern("node name +pay-01 +from --node-name")
        .containsPattern("not used +'ip-10-0-1-7.ec2.internal' +from http")
        .contains("IAM");
  }

  @Test
  void onOpenShiftAnExplicitNameWarnsOfTheApprover() {
    assertThat(identify("--kubelet", "openshift").path("nodeName").asText()).isEqualTo("server-1");
    Result result = apply("--kubelet", "openshift", "--node-name", "pay-01");
    assertThat(result.status()).isEqualTo(1);
    assertThat(finding(result.json(), "name-mismatch")).contains("machine approver");
  }

  @Test
  void aFullNameForAShortVmIsReportedWithTheShortPolicy() {
    host.hostName("db-2.corp.example");
    metadata.openStack(U1, "db-2");
    assertThat(finding(identify(), "name-mismatch"))
        .contains("even with a providerID", "short-hostname", "new nodes");
    assertThat(identify("--name-from", "short-hostname").path("nodeName").asText())
        .isEqualTo("db-2");
  }

  @ParameterizedTest
  @CsvSource({
    EC2_ID + ".corp.example, " + EC2_ID + ".corp.example",
    EC2_ID + ", " + EC2_ID,
    EC2_ID + ".Corp.Example. other.example, " + EC2_ID + ".corp.example"
  })
  void aCustomDhcpDomainChangesNeitherTheIdNorTheNamesForm(String offered, String name) {
    onAws(offered);
    host.hostName(offered);
    for (String policy : List.of("hostname", "metadata")) {
      JsonNode identity = identify("--name-from", policy);
      assertThat(identity.path("nodeName").asText()).isEqualTo(name);
      assertThat(identity.path("providerId").asText()).isEqualTo("aws:///eu-west-1a/" + EC2_ID);
    }
  }

  @Test
  void anEnrolledHostAdoptsTheNameInItsCertificate() {
    host.hostName("ip-10-0-1-7.corp.example").enrol("ip-10-0-1-7.eu-west-2.compute.internal");
    Result result = apply("--node-name", "new-name");
    assertThat(result.status()).isEqualTo(1);
    assertThat(finding(result.json(), "name-conflict"))
        .contains("new-name", "drain", "kubeadm reset");
    assertThat(host.kubeletArguments())
        .contains("--hostname-override=ip-10-0-1-7.eu-west-2.compute.internal");
  }

  @Test
  void theCertificateMayBeInsideTheKubeconfig() {
    String data = Base64.getEncoder().encodeToString(FakeHost.certificate("cp-1").getBytes(UTF_8));
    host.write(
        "etc/kubernetes/kubelet.conf",
        "users:\n- name: a\n  user: {client-certificate-data: " + data + "}\n");
    assertThat(apply().orThrow().json().path("nodeName").asText()).isEqualTo("cp-1");
    assertThat(host.read("var/lib/nameplate/state/credentials"))
        .isEqualTo("/etc/kubernetes/kubelet.conf\n");
  }

  @Test
  void aHostThatTurnsIntoLocalhostKeepsItsPinnedName() {
    apply().orThrow();
    host.hostName("localhost.localdomain");
    assertThat(identify().path("nodeName").asText()).isEqualTo("host-1");
    assertThat(identify("--node-name", "chosen").path("nodeName").asText()).isEqualTo("chosen");
  }

  @Test
  void aPlaceholderIsNeverRegistered() {
    blank("board").hostName("localhost.localdomain");
    assertThat(refused(3, BRIEFLY)).contains("placeholder", "--node-name");
    assertThat(refused(2, "--node-name", "localhost")).contains("placeholder");
  }

  @Test
  void aFirstBootWaitsForItsHostName() {
    blank("board").hostName("localhost");
    // Addresses are read after the host name, so this is a name that arrives after the first look.
    localAddresses =
        () -> {
          host.hostName("from-dhcp");
          return List.of(new NodeIps.Local(new IpAddress("192.0.2.5"), false));
        };
    assertThat(identify("--node-ip-cidr", "192.0.2.0/24").path("nodeName").asText())
        .isEqualTo("from-dhcp");
  }

  @ParameterizedTest
  @ValueSource(ints = {54, 55, 63})
  void aLongNameThatFitsIsKept(int length) {
    assertThat(identify("--node-name", "a".repeat(length)).path("nodeName").asText())
        .hasSize(length);
  }

  @Test
  void anOverLongNameIsRefusedIfExplicitAndShortenedIfDerived() {
    assertThat(refused(2, "--node-name", "a".repeat(64))).contains("64 characters", "63");
    host.hostName("a".repeat(63) + "b");
    String one = identify().path("nodeName").asText();
    host.hostName("a".repeat(63) + "c");
    assertThat(identify().path("nodeName").asText())
        .hasSize(63)
        .isNotEqualTo(one)
        .startsWith("a".repeat(54));
  }

  @Test
  void freeTextBecomesANameByAFixedRule() {
    metadata.openStack(U1, "Worker_2.Example Test");
    assertThat(identify("--name-from", "metadata").path("nodeName").asText())
        .isEqualTo("worker-2-example-test-fc72222a");
    assertThat(identify("--name-from", "instance-id").path("nodeName").asText()).isEqualTo(U1);
  }

  @Test
  void aNameInKubeadmsOwnConfigurationIsExplicit() {
    apply().orThrow();
    host.write(
        "var/lib/kubelet/kubeadm-flags.env",
        "KUBELET_KUBEADM_ARGS=\"--hostname-override=joined-as\"\n");
    assertThat(apply().orThrow().json().at("/sources/nodeName").asText())
        .contains("kubeadm-flags.env");
    assertThat(host.kubeletArguments())
        .contains("--hostname-override=joined-as")
        .doesNotContain("--hostname-override=host-1");
  }
}
