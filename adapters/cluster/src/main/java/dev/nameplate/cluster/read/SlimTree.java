package dev.nameplate.cluster.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parses an object into a tree of just the fields that some rule reads. The rest is skipped
 * unparsed.
 */
public final class SlimTree {
  /**
   * One list serves every kind, since a dump may name an object's kind last. Lists are transparent.
   */
  private static final Shape OBJECT =
      Shape.of(
          "apiVersion",
          "kind",
          "code",
          "message",
          "data.version",
          "data.records",
          "metadata.name",
          "metadata.namespace",
          "metadata.uid",
          "metadata.resourceVersion",
          "metadata.generation",
          "metadata.continue",
          "metadata.creationTimestamp",
          "metadata.deletionTimestamp",
          "metadata.labels",
          "metadata.annotations",
          "metadata.ownerReferences",
          "spec.providerID",
          "spec.taints",
          "spec.metadata",
          "spec.authoritativeAPI",
          "spec.providerSpec.value.kind",
          "spec.clusterName",
          "spec.infrastructureRef",
          "spec.paused",
          "spec.selector",
          "spec.template.metadata.labels",
          "spec.template.spec.metadata",
          "spec.template.spec.taints",
          "spec.consumerRef",
          "spec.bootMACAddress",
          "spec.hardware.hostname",
          "spec.hardware.nics",
          "spec.hardware.systemVendor",
          "spec.nodeSelector",
          "spec.match",
          "spec.trustNodeLabels",
          "spec.labels",
          "spec.annotations",
          "spec.request",
          "spec.signerName",
          "spec.username",
          "spec.groups",
          "spec.usages",
          "spec.holderIdentity",
          "spec.renewTime",
          "spec.leaseDurationSeconds",
          "status.addresses",
          "status.conditions.type",
          "status.conditions.status",
          "status.conditions.lastHeartbeatTime",
          "status.conditions.lastTransitionTime",
          "status.nodeInfo.systemUUID",
          "status.nodeInfo.machineID",
          "status.nodeRef",
          "status.phase",
          "status.authoritativeAPI",
          "status.providerStatus.instanceId",
          "status.provisioning.state",
          "status.hardware.hostname",
          "status.hardware.nics",
          "status.hardware.systemVendor",
          "status.observedGeneration",
          "status.matched",
          "status.conflicts");

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** The fields to keep. With none listed, all are. */
  private record Shape(Map<String, Shape> fields) {
    static Shape of(String... paths) {
      Shape root = new Shape(new HashMap<>());
      for (String path : paths) {
        Shape shape = root;
        for (String field : path.split("\\.", -1)) {
          shape = shape.fields.computeIfAbsent(field, unused -> new Shape(new HashMap<>()));
        }
      }
      return root;
    }

    @Nullable Shape field(String name) {
      return fields.isEmpty() ? this : fields.get(name);
    }
  }

  private SlimTree() {}

  /** Reads the value that starts at the parser's current token. */
  public static JsonNode read(JsonParser parser) throws IOException {
    return read(parser, OBJECT);
  }

  /** Reads one top-level field of an object into it, with the parser at the field's value. */
  public static void readField(JsonParser parser, String name, ObjectNode into) throws IOException {
    readField(parser, name, OBJECT, into);
  }

  private static void readField(JsonParser parser, String name, Shape parent, ObjectNode into)
      throws IOException {
    Shape shape = parent.field(name);
    if (shape == null) {
      parser.skipChildren();
    } else {
      into.set(name, read(parser, shape));
    }
  }

  private static JsonNode read(JsonParser parser, Shape shape) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw new EOFException("it ends in the middle of an object");
    }
    return switch (token) {
      case START_OBJECT -> {
        ObjectNode object = NODES.objectNode();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          readField(parser, name, shape, object);
        }
        yield object;
      }
      case START_ARRAY -> {
        ArrayNode array = NODES.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(read(parser, shape));
        }
        yield array;
      }
      case VALUE_NULL -> NODES.nullNode();
      // As written: a label value such as 1.10 or 0123 must not become another number.
      default -> NODES.textNode(parser.getText());
    };
  }
}
