package dev.nameplate.cluster.stored;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

/** What our two stored formats share. */
final class StoredJson {
  static final ObjectMapper MAPPER = new ObjectMapper();
  static final String VERSION = "1";

  private StoredJson() {}

  static JsonNode parse(String json, String what) {
    try {
      return MAPPER.readTree(json);
    } catch (JsonProcessingException fault) {
      throw new IllegalArgumentException(what + " is not JSON; delete it to start afresh", fault);
    }
  }

  static void requireKnown(JsonNode version, String what) {
    if (!version.asText().equals(VERSION)) {
      throw new IllegalArgumentException(
          what
              + " has format version '"
              + version.asText()
              + "', and this release reads version "
              + VERSION
              + "; use the release that wrote it, or a later one");
    }
  }
}
