package dev.nameplate.core.certificates;

import static dev.nameplate.core.Sketch.NOW;
import static dev.nameplate.core.Sketch.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.World;
import dev.nameplate.core.certificates.CertificateRequest.Purpose;
import dev.nameplate.core.certificates.CertificateRequest.State;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.identity.NodeNames;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.node.IpAddress;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ApproverTest {
  private static final String APPROVED = "approved";

  private static CertificateRequest client(
      String node, String key, State state, String requester, String organization) {
    return new CertificateRequest(
        named(key).aged(Duration.ofMinutes(90)).meta(Kind.CERTIFICATE_REQUEST, ""),
        Purpose.CLIENT,
        state,
        requester,
        Set.of("system:bootstrappers"),
        Set.of("digital signature", "client auth"),
        List.of("system:node:" + node),
        List.of(organization),
        List.of(),
        List.of(),
        false,
        key);
  }

  private static CertificateRequest client(String node) {
    return client(node, "key", State.PENDING, "system:bootstrap:abcdef", "system:nodes");
  }

  private static CertificateRequest serving(String requester, String dnsName, String ip) {
    return new CertificateRequest(
        named("r").meta(Kind.CERTIFICATE_REQUEST, ""),
        Purpose.SERVING,
        State.PENDING,
        "system:node:" + requester,
        Set.of("system:nodes"),
        Set.of("digital signature", "server auth"),
        List.of("system:node:w"),
        List.of("system:nodes"),
        List.of(dnsName),
        List.of(IpAddress.parse(ip).orElseThrow()),
        false,
        "key");
  }

  private static String verdict(CertificateRequest request, ClusterObject... objects) {
    return new Approver(new World(objects).cluster, NOW, "cluster=prod").judge(request)
            instanceof Approver.Verdict.Wait wait
        ? wait.cause()
        : APPROVED;
  }

  @Test
  void oneNewFreeMachineAdmitsItsName() {
    assertThat(verdict(client("w"), named("w").machine())).isEqualTo(APPROVED);
    assertThat(
            verdict(
                client("w.example.com"),
                named("m").address("InternalDNS", "W.example.com.").machine()))
        .isEqualTo(APPROVED);
    assertThat(verdict(client("w.example.org"), named("w").machine())).contains("no Machine");
    assertThat(verdict(client("w"), named("w").aged(Duration.ofMinutes(121)).machine()))
        .contains("two hours");
    assertThat(verdict(client("w"), named("w").heldBy("other").machine()))
        .contains("already has a Node");
    assertThat(verdict(client("w"), named("w").machine(), named("w").node()))
        .contains("a Node already has that name");
    assertThat(
            verdict(
                client("w"), named("w").machine(), named("m").address("Hostname", "w").machine()))
        .contains("more than one");
  }

  @Test
  void aMachineAdmitsOneKeyUnderAllItsNames() {
    ClusterObject machine = named("w").address("Hostname", "alias").machine();

    assertThat(
            verdict(
                client("w"),
                machine,
                client(
                    "alias", "other", State.APPROVED, "system:bootstrap:abcdef", "system:nodes")))
        .contains("another key");
    assertThat(
            verdict(
                client("w"),
                machine,
                client("w", "key", State.APPROVED, "system:bootstrap:abcdef", "system:nodes")))
        .isEqualTo(APPROVED);
  }

  @Test
  void onlyKubeletsOwnShapeFromABootstrapIdentityPasses() {
    assertThat(
            verdict(
                client("w", "key", State.PENDING, "developer", "system:nodes"),
                named("w").machine()))
        .contains("not a bootstrap identity");
    assertThat(
            verdict(
                client("w", "key", State.PENDING, "system:bootstrap:abcdef", "system:masters"),
                named("w").machine()))
        .contains("organization");
  }

  @Test
  void onlyAnInstanceOfThisClusterAdmitsAndUnderTheAgentsNameForIt() {
    Instance ours = named("GPU box_1").label("cluster", "prod").instance("one");

    assertThat(verdict(client(NodeNames.derive("GPU box_1").orElseThrow().value()), ours))
        .isEqualTo(APPROVED);
    assertThat(verdict(client("w"), named("w").label("cluster", "staging").instance("two")))
        .contains("no Machine or instance");
  }

  @Test
  void aServingRequestNamesOnlyWhatItsMachineHas() {
    ClusterObject[] linked = {
      named("w").server("w").ip("192.0.2.11").machine(),
      named("w").server("w").ip("192.0.2.12").address("Hostname", "api").node()
    };

    assertThat(verdict(serving("w", "W.", "192.0.2.11"), linked)).isEqualTo(APPROVED);
    assertThat(verdict(serving("w", "w", "192.0.2.12"), linked)).contains("192.0.2.12");
    assertThat(verdict(serving("w", "api", "192.0.2.11"), linked)).contains("api");
    assertThat(verdict(serving("other", "w", "192.0.2.11"), linked))
        .contains("not the node that it names");
  }

  @Test
  void aClaimedLinkWinsNoServingName() {
    assertThat(
            verdict(
                serving("w", "victim", "192.0.2.11"),
                named("victim").server("victim").ip("192.0.2.11").machine(),
                named("w").server("victim").node()))
        .contains("no anchored link");
  }

  @Test
  void aMachineAndItsInstanceAdmitOneKeyBetweenThem() {
    ClusterObject machine = named("w").server("one").machine();
    Instance instance = named("vm").label("cluster", "prod").instance("one");
    assertThat(verdict(client("vm"), machine, instance)).isEqualTo(APPROVED);
    for (List<String> names : List.of(List.of("w", "vm"), List.of("vm", "w"))) {
      CertificateRequest first =
          client(names.get(0), "other", State.APPROVED, "system:bootstrap:abcdef", "system:nodes");
      assertThat(verdict(client(names.get(1)), machine, instance, first)).contains("another key");
    }
  }
}
