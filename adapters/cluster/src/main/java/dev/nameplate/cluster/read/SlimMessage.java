package dev.nameplate.cluster.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.nameplate.core.cluster.Kind;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Parses a protobuf message into the tree that {@link SlimTree} makes of its JSON. The field
 * numbers are those of Kubernetes' {@code generated.proto} files, which never change.
 */
public final class SlimMessage {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** Reads one field's value into its parent. */
  private interface Slot {
    void read(CodedInputStream in, ObjectNode parent) throws IOException;
  }

  private interface Value {
    JsonNode read(CodedInputStream in) throws IOException;
  }

  private record Field(int number, Slot slot) {}

  private static final Value TEXT = in -> NODES.textNode(in.readString());
  private static final Value NUMBER = in -> NODES.numberNode(in.readInt64());
  private static final Value BYTES = in -> NODES.binaryNode(in.readByteArray());
  private static final Value SECONDS = message(one(1, "seconds", NUMBER));
  private static final Value ENTRY = message(one(1, "key", TEXT), one(2, "value", TEXT));

  /** A time that is not set is an empty message. */
  private static final Value TIME =
      in -> {
        JsonNode seconds = SECONDS.read(in).get("seconds");
        if (seconds == null) {
          return NODES.nullNode();
        }
        try {
          return NODES.pojoNode(Instant.ofEpochSecond(seconds.asLong()));
        } catch (DateTimeException beyondAnyCalendar) {
          // A kubelet can write one, which must spoil no more than its own Node.
          return seconds;
        }
      };

  private static final Field METADATA =
      one(
          1,
          "metadata",
          message(
              one(1, "name", TEXT),
              one(3, "namespace", TEXT),
              one(5, "uid", TEXT),
              one(6, "resourceVersion", TEXT),
              one(8, "creationTimestamp", TIME),
              one(9, "deletionTimestamp", TIME),
              map(11, "labels"),
              map(12, "annotations")));

  private static final Value TAINT =
      message(
          one(1, "key", TEXT),
          one(2, "value", TEXT),
          one(3, "effect", TEXT),
          one(4, "timeAdded", TIME));

  private static final SlimMessage NODE =
      new SlimMessage(
          METADATA,
          one(2, "spec", message(one(3, "providerID", TEXT), many(5, "taints", TAINT))),
          one(
              3,
              "status",
              message(
                  many(4, "conditions", message(one(1, "type", TEXT), one(2, "status", TEXT))),
                  many(5, "addresses", message(one(1, "type", TEXT), one(2, "address", TEXT))),
                  one(
                      7,
                      "nodeInfo",
                      message(one(1, "machineID", TEXT), one(2, "systemUUID", TEXT))))));

  private static final SlimMessage CERTIFICATE_REQUEST =
      new SlimMessage(
          METADATA,
          one(
              2,
              "spec",
              message(
                  one(1, "request", BYTES),
                  one(2, "username", TEXT),
                  many(4, "groups", TEXT),
                  many(5, "usages", TEXT),
                  one(7, "signerName", TEXT))),
          one(
              3,
              "status",
              message(
                  many(1, "conditions", message(one(1, "type", TEXT), one(6, "status", TEXT))))));

  private static final SlimMessage POD =
      new SlimMessage(
          METADATA,
          one(
              3,
              "status",
              message(
                  one(1, "phase", TEXT),
                  many(2, "conditions", message(one(1, "type", TEXT), one(2, "status", TEXT))))));

  /** The answer to a write, which is wanted only for its identity and version. */
  public static final SlimMessage WRITTEN =
      new SlimMessage(
          one(1, "metadata", message(one(5, "uid", TEXT), one(6, "resourceVersion", TEXT))));

  public static final SlimMessage LIST_METADATA =
      new SlimMessage(one(2, "resourceVersion", TEXT), one(3, "continue", TEXT));

  public static final SlimMessage STATUS =
      new SlimMessage(one(3, "message", TEXT), one(6, "code", NUMBER));

  /** By field number. */
  private final @Nullable Slot[] slots;

  private SlimMessage(Field... fields) {
    slots = new Slot[Arrays.stream(fields).mapToInt(Field::number).max().orElseThrow() + 1];
    for (Field field : fields) {
      slots[field.number()] = field.slot();
    }
  }

  /** Present for the built-in kinds that come in thousands. Custom resources have no protobuf. */
  public static Optional<SlimMessage> of(Kind kind) {
    return switch (kind) {
      case NODE -> Optional.of(NODE);
      case CERTIFICATE_REQUEST -> Optional.of(CERTIFICATE_REQUEST);
      case POD -> Optional.of(POD);
      default -> Optional.empty();
    };
  }

  /** Reads the message whose length comes next. */
  public JsonNode read(CodedInputStream in) throws IOException {
    int outer = in.pushLimit(in.readRawVarint32());
    ObjectNode object = NODES.objectNode();
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      int number = WireFormat.getTagFieldNumber(tag);
      Slot slot = number < slots.length ? slots[number] : null;
      if (slot == null) {
        in.skipField(tag);
      } else {
        slot.read(in, object);
      }
    }
    leave(in, outer);
    return object;
  }

  /** Ends a message. The library takes the end of a stream for the end of every message in it. */
  public static void leave(CodedInputStream in, int outerLimit) throws IOException {
    if (in.getBytesUntilLimit() != 0) {
      throw new InvalidProtocolBufferException("it ends in the middle of an object");
    }
    in.popLimit(outerLimit);
  }

  private static Value message(Field... fields) {
    return new SlimMessage(fields)::read;
  }

  private static Field one(int number, String name, Value value) {
    return new Field(number, (in, parent) -> parent.set(name, value.read(in)));
  }

  private static Field many(int number, String name, Value value) {
    return new Field(number, (in, parent) -> parent.withArrayProperty(name).add(value.read(in)));
  }

  private static Field map(int number, String name) {
    return new Field(
        number,
        (in, parent) -> {
          JsonNode entry = ENTRY.read(in);
          parent
              .withObjectProperty(name)
              .put(entry.path("key").asText(), entry.path("value").asText());
        });
  }
}
