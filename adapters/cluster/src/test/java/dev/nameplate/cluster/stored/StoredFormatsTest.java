package dev.nameplate.cluster.stored;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.nameplate.cluster.read.ObjectReader;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.keys.CarriedTemplate;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.keys.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StoredFormatsTest {
  private static List<JsonNode> sample(String from, String to) throws IOException {
    String text =
        Files.readString(Path.of("src/test/resources/stored/version-1.yaml")).replace(from, to);
    return new YAMLMapper().readerFor(JsonNode.class).<JsonNode>readValues(text).readAll();
  }

  private static ClusterObject open(JsonNode object, Kind kind) {
    return ObjectReader.read(object, kind).orElseThrow().object();
  }

  @Test
  void theMachineSetAnnotationOpensWholeAndIsWrittenBackTheSame() throws IOException {
    JsonNode stored = sample("", "").get(0);
    CarriedTemplate carried = ((MachineSet) open(stored, Kind.MACHINE_SET)).carried();

    assertThat(carried.superseded()).containsEntry(Key.label("tier"), Set.of("silver", "tin"));
    assertThat(CarriedTemplateFormat.write(carried))
        .isEqualTo(
            stored.at("/metadata/annotations").path(CarriedTemplateFormat.ANNOTATION).asText());
  }

  @Test
  void theRecordsOpenWholeAndStillKnowTheirPolicy() throws IOException {
    List<JsonNode> stored = sample("", "");
    Records records = (Records) open(stored.get(1), Kind.RECORDS);
    Policy policy = (Policy) open(stored.get(2), Kind.POLICY);

    assertThat(RecordsFormat.write(records.byNodeUid())).isEqualTo(stored.get(1).path("data"));
    assertThat(Records.shardOf("u1")).isEqualTo(records.id());
    assertThat(records.byNodeUid().get("v2"))
        .contains(
            new Owned(
                Key.parse("taint gpu:NoSchedule"),
                "",
                new Owned.Grant("gpu", "crd-uid", policy.match().fingerprint(), true)));
    assertThat(policy.keys().entries()).hasSize(3);
    assertThat(policy.match().instanceMetadata()).isEqualTo(Map.of("role", "gpu"));
    assertThat(policy.trustNodeLabels()).isTrue();
  }

  @Test
  void aNewerVersionIsRefusedClearly() throws IOException {
    assertThat(
            List.of(
                open(sample("\"version\":1", "\"version\":2").get(0), Kind.MACHINE_SET),
                open(sample("version: \"1\"", "version: \"2\"").get(1), Kind.RECORDS)))
        .allSatisfy(
            object ->
                assertThat(((ClusterObject.Malformed) object).reason())
                    .contains("format version '2'", "use the release that wrote it"));
  }
}
