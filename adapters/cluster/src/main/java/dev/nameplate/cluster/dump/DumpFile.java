package dev.nameplate.cluster.dump;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cluster.Observed;
import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.read.Fields;
import dev.nameplate.cluster.read.ObjectReader;
import dev.nameplate.cluster.read.SlimTree;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.process.Failure;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** What one file of a dump holds. Lists are streamed, so memory follows the slim records. */
final class DumpFile {
  private static final String CUT = "it is cut short; save the dump again";

  final List<Observed> objects = new ArrayList<>();

  /** The kinds that the file speaks of, if only with an empty list. */
  final Set<Kind> kinds = EnumSet.noneOf(Kind.class);

  /** The kinds of which it holds only a first page. */
  final Set<Kind> paged = EnumSet.noneOf(Kind.class);

  Instant latest = Instant.MIN;

  /**
   * Whether anything in it shows a moment, as a condition or a renewal does and a birth does not.
   */
  boolean showsAMoment;

  int documents;

  /** The place and cause of the fault that ended the reading. */
  @Nullable String fault;

  private boolean lastLacksItsEnd;
  private String latestText = "";
  private final String name;
  private final String recordsNamespace;
  private final Instant present;
  private final AtomicInteger objectCount;

  DumpFile(String name, String recordsNamespace, Instant present, AtomicInteger objectCount) {
    this.name = name;
    this.recordsNamespace = recordsNamespace;
    this.present = present;
    this.objectCount = objectCount;
  }

  String name() {
    return name;
  }

  DumpFile read(Path file) {
    try (InputStream bytes = Files.newInputStream(file)) {
      if (Files.isRegularFile(file) && Files.size(file) > Limits.FILE_BYTES) {
        throw DumpText.tooLarge();
      }
      return read(bytes);
    } catch (IOException error) {
      fault = name + ": " + unreadable(error);
      return this;
    }
  }

  DumpFile read(InputStream bytes) {
    JsonParser parser = null;
    try (DumpText text = new DumpText(bytes)) {
      parser = Syntax.parser(text);
      while (parser.nextToken() != null) {
        readDocument(parser, text);
      }
      if (!text.isJson() && text.isInsideLine() && lastLacksItsEnd) {
        throw new DumpFault(CUT);
      }
    } catch (IOException | RuntimeException error) {
      fault = describe(error, parser);
    }
    return this;
  }

  private void readDocument(JsonParser parser, DumpText text) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      documents++;
      readObject(parser, text, this::add);
    } else if (token == JsonToken.START_ARRAY) {
      documents++;
      readItems(parser, text, this::add);
    } else if (token != JsonToken.VALUE_NULL && !parser.getText().isBlank()) {
      throw new DumpFault(
          "it is plain text, not objects; save it again with 'kubectl get -o yaml'");
    }
  }

  private interface Sink {
    void accept(ObjectNode object) throws DumpFault;
  }

  private void readItems(JsonParser parser, DumpText text, Sink sink) throws IOException {
    for (JsonToken token = parser.nextToken();
        token != JsonToken.END_ARRAY;
        token = parser.nextToken()) {
      if (token == null) {
        throw new DumpFault(CUT);
      }
      if (token == JsonToken.START_OBJECT) {
        readObject(parser, text, sink);
      } else {
        parser.skipChildren();
      }
    }
  }

  /**
   * Outputs that were appended to one YAML file without {@code ---} begin where a field repeats.
   */
  private void readObject(JsonParser parser, DumpText text, Sink sink) throws IOException {
    Document document = new Document();
    for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      if (document.has(field)) {
        document.end(sink);
        document = new Document();
      }
      if (field.equals("items")
          && (token == JsonToken.START_ARRAY || token == JsonToken.VALUE_NULL)) {
        document.isList = true;
        if (token == JsonToken.START_ARRAY) {
          readItems(parser, text, document::item);
        }
      } else {
        SlimTree.readField(parser, field, document.fields);
      }
    }
    document.end(sink);
    text.objectEnded();
  }

  /** An object or a list, while it is read. */
  private final class Document {
    final ObjectNode fields = JsonNodeFactory.instance.objectNode();
    boolean isList;

    /** The API's own lists name the kind once, and in YAML only after the items. */
    private final List<ObjectNode> kindless = new ArrayList<>();

    private final Set<Kind> itemKinds = EnumSet.noneOf(Kind.class);

    boolean has(String field) {
      return fields.has(field) || (isList && field.equals("items"));
    }

    void item(ObjectNode item) throws DumpFault {
      if (item.has("kind") && item.has("apiVersion")) {
        resource(item).ifPresent(resource -> itemKinds.add(resource.kind()));
        add(item);
      } else if (fields.has("kind") && fields.has("apiVersion")) {
        add(typed(item));
      } else {
        count();
        kindless.add(item);
      }
    }

    void end(Sink sink) throws DumpFault {
      if (!isList) {
        sink.accept(fields);
        return;
      }
      String kind = fields.path("kind").asText();
      // kubectl prints a List's kind after its items.
      if (fields.has("apiVersion") && !kind.endsWith("List")) {
        throw new DumpFault(CUT);
      }
      objectCount.addAndGet(-kindless.size());
      for (ObjectNode item : kindless) {
        add(typed(item));
      }
      resource(typed(JsonNodeFactory.instance.objectNode()))
          .ifPresent(resource -> itemKinds.add(resource.kind()));
      lastLacksItsEnd = false;
      kinds.addAll(itemKinds);
      if (!fields.path("metadata").path("continue").asText("").isEmpty()) {
        paged.addAll(itemKinds);
      }
    }

    private ObjectNode typed(ObjectNode item) {
      String kind = fields.path("kind").asText("").replaceFirst("List$", "");
      return kind.isEmpty()
          ? item
          : item.put("kind", kind).put("apiVersion", fields.path("apiVersion").asText(""));
    }
  }

  private static Optional<Resource> resource(JsonNode object) {
    return Resource.of(object.path("apiVersion").asText(""), object.path("kind").asText(""));
  }

  private void add(ObjectNode object) throws DumpFault {
    String kind = object.path("kind").asText("");
    if (kind.equals("Table")) {
      throw new DumpFault(Syntax.TABLE_FAULT);
    }
    if (kind.equals("Status") && object.has("code")) {
      throw new DumpFault(
          "it holds the API server's refusal ("
              + object.path("message").asText()
              + "); save the dump again");
    }
    if (kind.isEmpty() && object.has("apiVersion")) {
      throw new DumpFault("an object has no kind; if the file is cut short, save the dump again");
    }
    if (kind.startsWith("Machine") && !object.has("apiVersion")) {
      throw new DumpFault("a " + kind + " has no apiVersion, so its API is not known; add it");
    }
    noteTimes(object);
    // In kubectl's YAML these fields come last, and an API server gives them to every such object.
    lastLacksItsEnd =
        object.path("metadata").has("resourceVersion")
            && ((kind.equals("Node") && !object.path("status").path("nodeInfo").has("systemUUID"))
                || (kind.equals("Machine") && !object.has("spec")));
    Resource resource = resource(object).orElse(null);
    if (resource == null) {
      return;
    }
    kinds.add(resource.kind());
    JsonNode metadata = object.path("metadata");
    if (metadata.path("name").asText("").isEmpty()) {
      throw new DumpFault(
          "a " + kind + " has no name; if the file is cut short, save the dump again");
    }
    // Anyone can make a ConfigMap somewhere.
    if (resource != Resource.RECORDS
        || metadata.path("namespace").asText("").equals(recordsNamespace)) {
      Optional<Observed> observed = ObjectReader.read(object, resource.kind());
      if (observed.isPresent()) {
        count();
        objects.add(observed.get());
      }
    }
  }

  private void count() throws DumpFault {
    if (objectCount.incrementAndGet() > Limits.OBJECTS) {
      throw new DumpFault(
          "the dump holds more than the limit of 1,000,000 objects; give one cluster at a time");
    }
  }

  /**
   * The API server sets the creation time. The rest come from nodes, whose clocks can run ahead.
   */
  private void noteTimes(JsonNode object) {
    note(object.path("metadata").path("creationTimestamp"), Instant.MAX);
    note(object.path("spec").path("renewTime"), present);
    showsAMoment |=
        object.path("spec").hasNonNull("renewTime")
            || !object.path("status").path("conditions").isEmpty();
    for (JsonNode condition : object.path("status").path("conditions")) {
      note(condition.path("lastHeartbeatTime"), present);
      note(condition.path("lastTransitionTime"), present);
    }
  }

  private void note(JsonNode field, Instant believable) {
    // Parsing costs more than all the rest, and these texts sort as their times do.
    if (!field.isTextual() || field.asText().compareTo(latestText) <= 0) {
      return;
    }
    try {
      Instant time = Fields.time(field);
      if (time.isAfter(latest) && !time.isAfter(believable)) {
        latest = time;
        latestText = field.asText();
      }
    } catch (DateTimeParseException notATime) {
      // It says nothing of when the dump was taken.
    }
  }

  private String describe(Exception error, @Nullable JsonParser parser) {
    JsonLocation at =
        error instanceof JsonProcessingException known && known.getLocation() != null
            ? known.getLocation()
            : parser == null ? null : parser.currentLocation();
    String place = name + (at == null || at.getLineNr() < 1 ? "" : ":" + at.getLineNr());
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof DumpFault) {
        return place + ": " + cause.getMessage();
      }
      // The library's whole message quotes the file, which can hold Secrets.
      if (cause instanceof MarkedYAMLException yaml && yaml.getProblemMark() != null) {
        return name
            + ":"
            + (yaml.getProblemMark().getLine() + 1)
            + ":"
            + (yaml.getProblemMark().getColumn() + 1)
            + ": it is not YAML here ("
            + yaml.getProblem()
            + "); if it is cut short or was edited, save the dump again";
      }
    }
    if (error instanceof StreamConstraintsException) {
      return place
          + ": it is nested deeper than the limit of "
          + Limits.NESTING
          + ", or has a value of absurd length; check that it is the right file";
    }
    if (error instanceof JsonEOFException
        || error instanceof EOFException
        || String.valueOf(error.getMessage()).startsWith("Unexpected end-of-input")) {
      return place + ": " + CUT;
    }
    if (error instanceof JsonProcessingException) {
      return place
          + (at == null ? "" : ":" + at.getColumnNr())
          + ": it is not JSON or YAML here; if it is cut short or was edited, save the dump again";
    }
    if (error instanceof IOException unreadable) {
      return name + ": " + unreadable(unreadable);
    }
    throw (RuntimeException) error;
  }

  private static String unreadable(IOException error) {
    return error instanceof DumpFault
        ? Failure.reason(error)
        : Failure.reason(error) + "; check the path and its permissions";
  }
}
