package dev.nameplate.e2e.bench;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.nameplate.testbed.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The {@link Workload} as it is saved from a cluster, where every hundredth Node is unlinked. */
record Dump(int size) {
  private static final ObjectMapper YAML =
      YAMLMapper.builder()
          .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
          .enable(YAMLGenerator.Feature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS)
          .build();

  /** The first of the unlinked. */
  String faultyNode() {
    return Workload.name(0);
  }

  Stream<ObjectNode> objects() {
    ObjectNode set = stored(Workload.machineSet(), 0);
    String setUid = set.at("/metadata/uid").asText();
    return Stream.concat(
        Stream.of(set), IntStream.range(0, size).boxed().flatMap(i -> pair(i, setUid)));
  }

  Path json(Path folder) {
    return list(Api.JSON, folder.resolve("dump.json"));
  }

  Path yaml(Path folder) {
    return list(YAML, folder.resolve("dump.yaml"));
  }

  /** A file an object, where {@code oc adm must-gather} puts it. */
  Path mustGather(Path folder) {
    Path tree = folder.resolve("must-gather");
    objects()
        .forEach(
            object -> {
              String plural = object.get("kind").asText().toLowerCase(Locale.ROOT) + "s";
              String parent =
                  plural.equals("nodes")
                      ? "cluster-scoped-resources/core/"
                      : "namespaces/" + Workload.NAMESPACE + "/machine.openshift.io/";
              String name = object.at("/metadata/name").asText();
              try {
                Scratch.write(
                    tree.resolve("image/" + parent + plural + "/" + name + ".yaml"),
                    YAML.writeValueAsString(object));
              } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
              }
            });
    return tree;
  }

  private Stream<ObjectNode> pair(int i, String setUid) {
    ObjectNode node = stored(Workload.node(i), i);
    ObjectNode machine = stored(Workload.machine(i, setUid), i);
    if (i % 100 != 0) {
      merge(node, Workload.nodePatch(i));
      merge(machine, Workload.machinePatch(i, node.at("/metadata/uid").asText()));
    }
    return Stream.of(node, machine);
  }

  private static ObjectNode stored(ObjectNode object, int i) {
    object
        .withObject("/metadata")
        .put("uid", Workload.uuid(object.get("kind").asText(), i))
        .put("resourceVersion", Integer.toString(1000 + i))
        .put("creationTimestamp", Workload.time(Instant.now().minus(Duration.ofDays(1))));
    return object;
  }

  private static void merge(ObjectNode object, String patch) {
    try {
      Api.JSON.readerForUpdating(object).readValue(patch);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path list(ObjectMapper format, Path file) {
    try (JsonGenerator out = format.createGenerator(Files.newOutputStream(file))) {
      out.useDefaultPrettyPrinter().writeStartObject();
      out.writeStringField("apiVersion", "v1");
      out.writeArrayFieldStart("items");
      objects()
          .forEach(
              object -> {
                try {
                  out.writeTree(object);
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
      out.writeEndArray();
      out.writeStringField("kind", "List");
      out.writeEndObject();
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
