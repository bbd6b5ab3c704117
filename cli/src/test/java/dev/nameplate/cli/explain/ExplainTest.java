package dev.nameplate.cli.explain;

import static dev.nameplate.cli.CliRun.assertRefused;
import static dev.nameplate.cli.CliRun.fixture;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.cli.CliRun;
import dev.nameplate.testbed.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainTest {
  @ParameterizedTest
  @CsvSource({
    "link-missing/ovirt,           infra-x1,     Machine,    none none broken none broken",
    "provider-id-stale/moved-host, node/w-1,     host,       none broken sound none sound",
    "label-not-applied/drift,      Node/W-1,     MachineSet, not-checked none sound broken sound",
    "link-missing/no-node,         machine/w-2,  Machine,    not-checked none broken none none",
    "change-held/no-execute,       Machine/openshift-machine-api/w-1, Node, not-checked none sound"
        + " none broken",
    "machines-unreadable/nodes-only, w-1,        Node,       not-checked none not-checked none"
        + " broken",
    "provider-id-stale/near-miss,  machines.cluster.x-k8s.io/w-1, '', none sound sound none sound"
  })
  void namesTheFirstBrokenLink(String dump, String target, String firstBroken, String states) {
    Result result = CliRun.run("explain", target, "-f", fixture(dump), "-o", "json");
    JsonNode chain = result.json().at("/chains/0");
    assertThat(String.join(" ", chain.path("steps").findValuesAsText("state"))).isEqualTo(states);
    assertThat(chain.path("firstBroken").asText()).isEqualTo(firstBroken);
    assertThat(result.status()).isEqualTo(firstBroken.isEmpty() ? 0 : 1);
  }

  @Test
  void showsTheEvidenceForAndAgainst() {
    assertThat(CliRun.run("explain", "w-1", "-f", fixture("link-conflict/other-stack")).stdout())
        .containsPattern("for, weak +they share an InternalIP \\(192.0.2.11\\)")
        .containsPattern("against, weak +the Node reports other hardware");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "label-misplaced/near-miss   | present     label node-role.kubernetes.io/infra=  <-"
            + " MachineSet/openshift-machine-api/infra, through the Machine",
        "label-not-applied/drift     | missing     label example.com/tier=gold  <-"
            + " MachineSet/openshift-machine-api/workers, but the Machine lacks it",
        "label-not-applied/near-miss | present     label owner=ops  <- not declared",
        "policy-conflict/near-miss   | present     label example.com/tier=gold  <- NodePolicy/a",
        "label-filtered/near-miss    | present     label node-role.kubernetes.io/worker=  <-"
            + " Machine/prod/w-1, through Cluster API",
        "taint-not-applied/declared  | missing     taint gpu:NoSchedule  <-"
            + " Machine/openshift-machine-api/w-1"
      })
  void saysWhereEachKeyCameFrom(String dump, String line) {
    assertThat(CliRun.run("explain", "w-1", "-f", fixture(dump)).stdout()).contains(line);
  }

  @Test
  void givesOnlyThisNodesFindingsAndRequests() {
    assertThat(CliRun.run("explain", "w-1", "-f", fixture("label-not-applied/one-cause")).stdout())
        .contains("label-not-applied")
        .doesNotContain("w-2");
    assertThat(CliRun.run("explain", "w-1", "-f", fixture("csr-pending/foreign-address")).stdout())
        .contains("csr-pending");
  }

  @Test
  void anUnknownNameIsBadInputAndAnUnreadOneIsNot() {
    assertRefused(
        CliRun.run("explain", "infra", "-f", fixture("link-missing/ovirt")),
        2,
        "no Node 'infra'",
        "did you mean Node/infra-x1");
    assertRefused(
        CliRun.run("explain", "machine/x", "-f", fixture("link-missing/ovirt")),
        2,
        "no Machine 'x'");
    assertRefused(
        CliRun.run("explain", "machine/w-1", "-f", fixture("machines-unreadable/nodes-only")),
        3,
        "Machines could not be read");
  }

  @Test
  void aHostWithoutAUidIsStillTheMachinesHost() {
    assertThat(
            CliRun.run(
                    "explain", "w-1", "-f", CliRun.fixture("provider-id-missing/host-without-uid"))
                .stdout())
        .containsPattern("host +sound +BareMetalHost/openshift-machine-api/h-1");
  }
}
