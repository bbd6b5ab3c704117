package dev.nameplate.cloudconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Command;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our reader beside the real gcfg: the same values, and the same refusals at the same place. */
class GcfgAgreementTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Path RESOURCES =
      Checkout.file("adapters/cloud-config/src/test/resources/dev/nameplate/cloudconfig");
  private static final Path CORPUS = RESOURCES.resolve("gcfg-answers.tsv");
  private static final Path GOPATH = Path.of("/usr/share/gocode");
  private static final int CORPUS_SIZE = 400;

  @Test
  void agreesWithTheRecordedAnswers() throws IOException {
    List<String[]> rows =
        Files.readAllLines(CORPUS).stream().map(row -> row.split("\t", 2)).toList();

    assertThat(rows).hasSize(CORPUS_SIZE);
    assertThat(
            disagreements(
                rows.stream().map(row -> row[0]).toList(),
                rows.stream().map(row -> row[1]).toList()))
        .isEmpty();
  }

  /** {@code -Dseed=N} tries other files, and {@code -Drecord} writes the corpus anew. */
  @Test
  @Tag("gcfg")
  void agreesOnAHundredThousandFiles(@TempDir Path folder) throws IOException {
    assumeTrue(
        Files.isDirectory(GOPATH.resolve("src/gopkg.in/gcfg.v1")),
        "gcfg is not installed: apt-get install golang-gopkg-gcfg.v1-dev");
    long seed = Long.getLong("seed", 1);
    List<String> files =
        Stream.generate(new ConfGenerator(seed)::next)
            .limit(100_000)
            .map(Base64.getEncoder()::encodeToString)
            .toList();

    List<String> answers =
        Command.of(go(), "run", RESOURCES.resolve("oracle.go"))
            .environment(
                Map.of(
                    "GOPATH",
                    GOPATH.toString(),
                    "GO111MODULE",
                    "off",
                    "CGO_ENABLED",
                    "0",
                    "GOCACHE",
                    folder.toString()))
            .input(String.join("\n", files) + "\n")
            .timeout(Duration.ofMinutes(20))
            .run()
            .orThrow()
            .stdout()
            .lines()
            .toList();

    assertThat(answers).hasSameSizeAs(files);
    long accepted = answers.stream().filter(answer -> answer.startsWith("{")).count();
    System.out.printf("seed %d: gcfg accepts %d of %d files%n", seed, accepted, files.size());
    assertThat(accepted).isBetween(20_000L, 80_000L);
    assertThat(disagreements(files, answers)).as("seed %d", seed).isEmpty();
    if (System.getProperty("record") != null) {
      Files.write(
          CORPUS,
          IntStream.range(0, CORPUS_SIZE)
              .mapToObj(row -> files.get(row) + "\t" + answers.get(row))
              .toList());
    }
  }

  private static Path go() {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, "go"))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> Checkout.tool("go"));
  }

  private static List<String> disagreements(List<String> files, List<String> answers)
      throws IOException {
    List<String> found = new ArrayList<>();
    for (int index = 0; index < files.size() && found.size() < 20; index++) {
      byte[] content = Base64.getDecoder().decode(files.get(index));
      JsonNode theirs = JSON.readTree(answers.get(index));
      JsonNode ours = ours(content);
      // gcfg gives no place for a value of the wrong type, and stops there.
      if (!(theirs.asText().equals("refused") ? ours.isTextual() : ours.equals(theirs))) {
        found.add(
            "%n%s%n  gcfg: %s%n  ours: %s"
                .formatted(JSON.valueToTree(new String(content, UTF_8)), theirs, ours));
      }
    }
    return found;
  }

  private static JsonNode ours(byte[] content) {
    CloudConfFile file = CloudConfFile.read("f", content);
    if (file.isRefused()) {
      Matcher place = Pattern.compile("f:(\\d+:\\d+):").matcher(file.refusals().get(0).message());
      return JSON.valueToTree(place.lookingAt() ? place.group(1) : "refused");
    }
    ObjectNode values = JSON.createObjectNode();
    file.conf()
        .sections()
        .forEach(
            (section, settings) ->
                settings.forEach(
                    (name, setting) -> {
                      ValueType type = setting.key().type();
                      List<String> plain =
                          type == ValueType.DURATION
                              ? List.of(
                                  Long.toString(
                                      ValueType.duration(setting.value()).orElseThrow().toNanos()))
                              : setting.values();
                      List<String> zero =
                          type == ValueType.LIST
                              ? List.of()
                              : List.of(
                                  type == ValueType.TEXT
                                      ? ""
                                      : type == ValueType.BOOLEAN ? "false" : "0");
                      if (Keys.readBy(section, setting.key()) == Key.ReadBy.CONTROLLER
                          && !plain.equals(zero)) {
                        values.set(
                            "/" + section.name() + section.subsection() + "/" + name,
                            JSON.valueToTree(plain));
                      }
                    }));
    return values;
  }
}
