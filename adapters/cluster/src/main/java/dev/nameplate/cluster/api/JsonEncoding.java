package dev.nameplate.cluster.api;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cluster.read.SlimTree;
import dev.nameplate.core.cluster.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** What every API serves, and the only encoding of custom resources. */
record JsonEncoding() implements Encoding {
  private static final JsonFactory PARSERS =
      JsonFactory.builder().disable(StreamReadFeature.AUTO_CLOSE_SOURCE).build();

  @Override
  public JsonNode written(byte[] body) throws IOException {
    try (JsonParser parser = PARSERS.createParser(body)) {
      parser.nextToken();
      return SlimTree.read(parser);
    }
  }

  @Override
  public JsonNode status(byte[] body) throws IOException {
    return written(body);
  }

  @Override
  public JsonNode page(InputStream body, Kind kind, Consumer<JsonNode> items) throws IOException {
    JsonParser parser = PARSERS.createParser(body);
    ObjectNode list = JsonNodeFactory.instance.objectNode();
    parser.nextToken();
    for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
      if (parser.nextToken() == JsonToken.START_ARRAY && field.equals("items")) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.accept(SlimTree.read(parser));
        }
      } else {
        SlimTree.readField(parser, field, list);
      }
    }
    if (!list.has("metadata")) {
      throw new JsonParseException(parser, "it is no list");
    }
    return list.path("metadata");
  }

  @Override
  public void events(InputStream body, Kind kind, Consumer<Event> events) throws IOException {
    JsonParser parser = PARSERS.createParser(body);
    while (parser.nextToken() == JsonToken.START_OBJECT) {
      String type = "";
      JsonNode object = JsonNodeFactory.instance.missingNode();
      for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
        parser.nextToken();
        switch (field) {
          case "object" -> object = SlimTree.read(parser);
          case "type" -> type = parser.getText();
          default -> parser.skipChildren();
        }
      }
      events.accept(new Event(type, object));
    }
  }
}
