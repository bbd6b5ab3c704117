package dev.nameplate.cli.audit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.cli.CliRun;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each code has a folder of cases. {@code CASE.expected} lists every finding of {@code CASE.yaml}
 * as its severity, code and objects, each followed by {@code > phrases} that it must hold. {@code
 * CASE.servers} is what the cloud has: region, ID, name and address.
 */
class FindingFixturesTest {
  private static final Path FIXTURES = Checkout.file("cli/src/test/resources/findings");
  private static final String NEAR_MISS = "near-miss.yaml";

  @ParameterizedTest
  @EnumSource(ClusterCode.class)
  void everyCodeHasACaseAndANearMissThatStaysQuiet(ClusterCode code) throws IOException {
    Path folder = FIXTURES.resolve(code.id());
    assertThat(cases(folder))
        .isNotEmpty()
        .allSatisfy(
            input ->
                assertThat(beside(input, ".expected")).content().contains(" " + code.id() + " "));

    Result quiet = audit(folder.resolve(NEAR_MISS));
    assertThat(quiet.status()).as(quiet.toString()).isZero();
    assertThat(CliRun.codes(quiet)).doesNotContain(code.id());
  }

  @TestFactory
  Stream<DynamicTest> eachCaseGivesExactlyItsFindings() throws IOException {
    return cases(FIXTURES).stream()
        .map(input -> dynamicTest(FIXTURES.relativize(input).toString(), () -> check(input)));
  }

  @Test
  void thePageOfCodesListsThemAll() {
    List<String> documented =
        Pattern.compile("(?m)^\\| `([a-z-]+)` \\|")
            .matcher(Scratch.read(Checkout.file("docs/findings.md")))
            .results()
            .map(row -> row.group(1))
            .toList();
    assertThat(documented)
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(ClusterCode.values()).map(ClusterCode::id).toList());
  }

  private static void check(Path input) throws IOException {
    Result result = audit(input);
    Map<String, JsonNode> found = new LinkedHashMap<>();
    for (JsonNode finding : result.json().path("findings")) {
      String objects =
          finding.path("objects").valueStream().map(JsonNode::asText).collect(joining(" "));
      assertThat(
              found.put(
                  finding.path("severity").asText()
                      + " "
                      + finding.path("code").asText()
                      + " "
                      + objects,
                  finding))
          .isNull();
      assertThat(finding.path("remedy").asText()).isNotBlank();
    }
    List<String> expected = Files.readAllLines(beside(input, ".expected"));
    assertThat(found.keySet())
        .as(input.toString())
        .containsExactlyElementsOf(
            expected.stream().filter(line -> !line.startsWith(" ")).toList());
    JsonNode current = null;
    for (String line : expected) {
      if (line.startsWith("  > ")) {
        assertThat(current.toString()).as(input.toString()).contains(line.substring(4));
      } else {
        current = found.get(line);
      }
    }
    assertThat(result.status()).isEqualTo(expected.get(0).startsWith("info") ? 0 : 1);
  }

  private static Result audit(Path input) throws IOException {
    Path servers = beside(input, ".servers");
    if (!Files.exists(servers)) {
      return CliRun.run("audit", "-f", input, "-o", "json");
    }
    try (FakeOpenStack cloud = new FakeOpenStack()) {
      for (String line : Files.readAllLines(servers)) {
        String[] server = line.split(" ", -1);
        cloud.add(server[0], server[1], server[2], server[3]);
      }
      return CliRun.run("audit", "-f", input, "-o", "json", "--cloud-config", cloud.cloudConf());
    }
  }

  private static List<Path> cases(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> file.toString().endsWith(".yaml") && !file.endsWith(NEAR_MISS))
          .sorted()
          .toList();
    }
  }

  private static Path beside(Path input, String suffix) {
    return input.resolveSibling(input.getFileName().toString().replace(".yaml", suffix));
  }
}
