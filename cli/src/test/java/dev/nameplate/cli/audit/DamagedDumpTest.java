package dev.nameplate.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.nameplate.cli.CliRun;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Seeded damage to every fixture: whatever comes of it, it is never a crash. */
class DamagedDumpTest {
  private static final int TRIALS = Integer.getInteger("trials", 2);
  private static final YAMLMapper YAML = new YAMLMapper();
  private static final List<String> VALUES =
      List.of(
          "null",
          "''",
          "'/'",
          "'://'",
          "' '",
          "7",
          "[]",
          "{}",
          "[null]",
          "[[a]]",
          "{a: {b: c}}",
          "metal3://",
          "baremetalhost:///a",
          "'+999999999-12-31T23:59:59Z'",
          "'0000-01-01T00:00:00Z'",
          "99999999999999999999");
  private static final List<List<String>> COMMANDS =
      List.of(
          List.of("audit", "-o", "html"),
          List.of("fix"),
          List.of("fix", "-o", "json"),
          List.of("explain", "w-1"));

  @Test
  void noDamageIsAnInternalError() throws IOException {
    Random random = new Random(1);
    try (Stream<Path> files = Files.walk(Checkout.file("cli/src/test/resources/findings"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".yaml")).sorted().toList()) {
        for (int trial = 0; trial < TRIALS; trial++) {
          check(withOtherValue(file, random), random);
          byte[] bytes = Files.readAllBytes(file);
          bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(128);
          check(bytes, random);
        }
      }
    }
  }

  @Test
  void aHostWithoutANamespaceGivesNoProviderId() {
    String dump =
        Scratch.read(CliRun.fixture("provider-id-missing/bare-metal"))
            .replace("namespace: openshift-machine-api", "namespace: ''");
    assertThat(new CliRun().stdin(dump.getBytes(UTF_8)).with("fix", "-f", "-").stdout())
        .contains("provider-id-missing")
        .doesNotContain("baremetalhost:");
  }

  private static byte[] withOtherValue(Path file, Random random) throws IOException {
    List<JsonNode> objects =
        YAML.readerFor(JsonNode.class).<JsonNode>readValues(file.toFile()).readAll();
    List<Map.Entry<String, JsonNode>> fields =
        objects.stream().flatMap(DamagedDumpTest::fields).toList();
    fields
        .get(random.nextInt(fields.size()))
        .setValue(YAML.readTree(VALUES.get(random.nextInt(VALUES.size()))));
    return objects.stream().map(JsonNode::toString).collect(joining("\n")).getBytes(UTF_8);
  }

  private static Stream<Map.Entry<String, JsonNode>> fields(JsonNode json) {
    return Stream.concat(
        json.propertyStream(), json.valueStream().flatMap(DamagedDumpTest::fields));
  }

  private static void check(byte[] dump, Random random) {
    Result result =
        new CliRun()
            .stdin(dump)
            .with(
                Stream.concat(
                        COMMANDS.get(random.nextInt(COMMANDS.size())).stream(),
                        Stream.of("-f", "-", "--verbose"))
                    .toArray());
    assertThat(result.stderr()).as(new String(dump, UTF_8)).doesNotContain("internal error");
  }
}
