package dev.nameplate.cli.fix;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.process.Failure;
import dev.nameplate.process.JsonOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The file that {@code fix --apply} keeps and {@code undo} reads. */
final class JournalFormat {
  private static final String FORMAT = "nameplate-journal";
  private static final int VERSION = 1;
  private static final long MOST_BYTES = 256L << 20;
  private static final ObjectMapper READER =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxDocumentLength(MOST_BYTES).build())
              .build());

  /**
   * @param confirmed the API server said yes; otherwise the run ended before its answer was stored
   */
  record Entry(Write write, boolean confirmed) {}

  /** The entries are in the order in which they were made. */
  record Content(String server, List<Entry> entries) {}

  private JournalFormat() {}

  static byte[] write(Content content) {
    ObjectNode json =
        JsonOutput.object()
            .put("format", FORMAT)
            .put("version", VERSION)
            .put("server", content.server());
    ArrayNode writes = json.putArray("writes");
    for (Entry entry : content.entries()) {
      Write write = entry.write();
      ArrayNode fields =
          writes
              .addObject()
              .put("kind", write.object().kind().label())
              .put("namespace", write.object().namespace())
              .put("name", write.object().name())
              .put("uid", write.uid())
              .put("node", write.node())
              .put("consented", write.consented())
              .put("confirmed", entry.confirmed())
              .putArray("fields");
      write
          .fields()
          .forEach(
              field ->
                  fields
                      .addObject()
                      .put("field", field.name())
                      .put("before", field.before())
                      .put("after", field.after()));
    }
    return JsonOutput.text(json).getBytes(UTF_8);
  }

  static Content read(Path file) {
    JsonNode json = parse(file);
    if (json.isMissingNode()) {
      throw Failure.badInput(
          file + " is empty; a fix that leaves it so was stopped before its first write");
    }
    if (!json.path("format").asText().equals(FORMAT)) {
      throw notAJournal(file);
    }
    if (json.path("version").asInt() != VERSION) {
      throw Failure.badInput(
          file
              + " has format version '"
              + json.path("version").asText()
              + "', and this release reads version "
              + VERSION
              + "; use the release that wrote it, or a later one");
    }
    try {
      return new Content(
          json.required("server").asText(),
          json.required("writes").valueStream().map(JournalFormat::entry).toList());
    } catch (IllegalArgumentException damaged) {
      throw Failure.badInput(
          file + " is damaged (" + damaged.getMessage() + "); restore it from a copy", damaged);
    }
  }

  private static JsonNode parse(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return READER.readTree(in);
    } catch (StreamConstraintsException tooMuch) {
      throw Failure.badInput(
          file
              + " is past a journal's limits of 256 MiB and 1,000 levels; check that it is the"
              + " right file",
          tooMuch);
    } catch (JsonProcessingException garbled) {
      // The parser's message would quote the file, which may be anything.
      throw notAJournal(file);
    } catch (IOException error) {
      throw Failure.badInput(
          file
              + ": "
              + Failure.reason(error)
              + "; give the path that 'nameplate fix --apply' printed",
          error);
    }
  }

  private static Entry entry(JsonNode json) {
    Kind kind =
        Stream.of(Kind.NODE, Kind.MACHINE, Kind.MACHINE_SET)
            .filter(known -> known.label().equals(json.path("kind").asText()))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("a write has an unknown kind"));
    return new Entry(
        new Write(
            new ObjectId(kind, json.required("namespace").asText(), json.required("name").asText()),
            json.required("uid").asText(),
            json.required("node").asText(),
            json.required("consented").asBoolean(),
            json.required("fields").valueStream().map(field -> field(field, kind)).toList()),
        json.required("confirmed").asBoolean());
  }

  private static Write.Field field(JsonNode json, Kind kind) {
    Write.Field field =
        new Write.Field(
            json.required("field").asText(),
            json.required("before").textValue(),
            json.required("after").textValue());
    boolean fits =
        switch (field.name()) {
          case Write.TEMPLATE_RECORD -> kind == Kind.MACHINE_SET;
          case Write.NODE_REF ->
              kind == Kind.MACHINE && (field.before() == null || field.before().contains("/"));
          case Write.PROVIDER_ID -> kind != Kind.MACHINE_SET;
          default ->
              kind != Kind.MACHINE_SET && field.name().matches("(?s)(label|annotation|taint) .+");
        };
    if (!fits) {
      throw new IllegalArgumentException(
          "a " + kind.label() + " has no field '" + field.name() + "'");
    }
    return field;
  }

  private static Failure notAJournal(Path file) {
    return Failure.badInput(
        file + " is not a whole journal; give the path that 'nameplate fix --apply' printed");
  }
}
