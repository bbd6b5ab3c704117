package dev.nameplate.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cli.CliRun;
import dev.nameplate.process.JsonOutput;
import dev.nameplate.testbed.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutputTest {
  private static final Path SAMPLE = CliRun.fixture("link-missing/ovirt");
  private static final String HOSTILE =
      "\u001b[2J\u009b\u202e\n$(id)'\"</script><img src=x onerror=alert(1)>{{script}}";

  @Test
  void colourIsOnlyForATerminalThatWantsIt() {
    assertThat(new CliRun().onTerminal().with("audit", "-f", SAMPLE).stdout()).contains("\u001b[");
    assertThat(CliRun.run("audit", "-f", SAMPLE).stdout()).doesNotContain("\u001b");
    for (String command : List.of("audit", "fix")) {
      assertThat(
              new CliRun()
                  .onTerminal()
                  .variable("NO_COLOR", 1)
                  .with(command, "-f", SAMPLE)
                  .stdout())
          .isNotEmpty()
          .doesNotContain("\u001b");
    }
  }

  @Test
  void textFitsTheTerminal() {
    CliRun narrow = new CliRun().variable("COLUMNS", 80);
    for (Result result :
        List.of(
            narrow.with("audit", "-f", SAMPLE),
            narrow.with("fix", "-f", SAMPLE),
            narrow.with("explain", "infra-x1", "-f", SAMPLE))) {
      assertThat(result.stdout().lines())
          .isNotEmpty()
          .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(80));
    }
  }

  @Test
  void textShortensAGroupThatJsonListsInFull() {
    CliRun many =
        new CliRun()
            .stdin(
                IntStream.range(0, 40)
                    .mapToObj(index -> node("w-" + index, "bad-" + index).toString())
                    .collect(joining())
                    .getBytes(UTF_8));
    assertThat(many.with("audit", "-f", "-").stdout())
        .containsOnlyOnce("provider-id-malformed")
        .contains("and 35 more", "40 Nodes: 1 error.");
    assertThat(many.with("audit", "-f", "-", "-o", "json").json().at("/findings/0/objects"))
        .hasSize(40);
  }

  @Test
  void aHealthyDumpSaysWhatItLeftUnchecked() {
    Result result = CliRun.run("audit", "-f", CliRun.fixture("label-misplaced/near-miss"));
    assertThat(result.stdout().lines())
        .containsExactly(
            "not checked CertificateSigningRequests: not in the dump",
            "not checked Leases: not in the dump",
            "1 Node and 1 Machine: no problems in what was checked.");
    assertThat(result.status()).isZero();
  }

  @Test
  void aJoiningNodeIsNotCountedAsJudged() {
    Result result = CliRun.run("audit", "-f", CliRun.fixture("node-uninitialized/near-miss"));
    assertThat(result.stdout())
        .contains("1 Node (1 still joining, so not judged yet): no problems");
    assertThat(result.status()).isZero();
  }

  @Test
  void clusterTextStaysTextInEveryOutput() {
    ObjectNode plain = node("w-1", HOSTILE);
    plain.withObject("/metadata/labels").put(HOSTILE, HOSTILE);
    plain.withObject("/status/nodeInfo").put("systemUUID", HOSTILE);
    CliRun hostile =
        new CliRun().stdin((plain + "" + node(HOSTILE, "other" + HOSTILE)).getBytes(UTF_8));
    for (Result result :
        List.of(
            hostile.with("audit", "-f", "-"),
            hostile.with("fix", "-f", "-"),
            hostile.with("explain", "w-1", "-f", "-"),
            hostile.with("audit", "-f", "-", "-o", "html"))) {
      assertThat(result.stdout())
          .contains("\\u001b[2J")
          .doesNotContain("\u001b", "\u009b", "\u202e", "\n$(id)");
    }
    assertThat(hostile.with("audit", "-f", "-", "-o", "html").stdout())
        .doesNotContain("<img")
        .contains("&lt;img", "{{script}}");
    Result json = hostile.with("audit", "-f", "-", "-o", "json");
    assertThat(json.json().at("/findings/0/objects/0").asText()).isEqualTo("Node/" + HOSTILE);
    assertThat(json.stdout()).doesNotContain("\u001b", "\u009b", "\u202e");
  }

  @Test
  void aNameThatIsNotLegalNeverEntersACommandToPaste() {
    Result result =
        new CliRun()
            .stdin(node("$(id)", "bad").toString().getBytes(UTF_8))
            .with("fix", "-f", "-", "-o", "json");
    assertThat(result.json().at("/manualSteps/0/steps").toString())
        .contains("kubectl delete node NODE")
        .doesNotContain("$(id)");
  }

  private static ObjectNode node(String name, String providerId) {
    ObjectNode node = JsonOutput.object().put("apiVersion", "v1").put("kind", "Node");
    node.putObject("metadata").put("name", name);
    node.putObject("spec").put("providerID", providerId);
    return node;
  }
}
