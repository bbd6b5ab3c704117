package dev.nameplate.agent.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.process.Failure;
import dev.nameplate.process.YamlTree;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A YAML file that an operator wrote. */
public final class YamlFile {
  private YamlFile() {}

  /** The keys of another program's file; none for an empty one. */
  public static JsonNode mapping(String text, String name) {
    return keys(YamlTree.ofForeign(name, text), name);
  }

  /** The keys of the agent's own file. */
  public static JsonNode settings(String text, String name) {
    return keys(YamlTree.ofSettings(name, text), name);
  }

  private static JsonNode keys(JsonNode tree, String name) {
    if (!tree.isObject() && !tree.isNull()) {
      throw Failure.badInput(
          name
              + " does not hold keys and values; write each as 'key: value', with a space after the"
              + " colon");
    }
    return tree;
  }

  /** The keys that have a value. Each value is written as JSON, which YAML reads as typed. */
  public static String text(ObjectNode keys) {
    StringBuilder text = new StringBuilder();
    for (Map.Entry<String, JsonNode> key : keys.properties()) {
      JsonNode value = key.getValue();
      if (value.isArray() && !value.isEmpty()) {
        text.append(key.getKey()).append(":\n");
        value.forEach(item -> text.append("  - ").append(item).append('\n'));
      } else if (!value.asText().isEmpty()) {
        text.append(key.getKey()).append(": ").append(value).append('\n');
      }
    }
    return text.toString();
  }

  /** A list's items, or the one value that stands in its place. */
  public static List<String> texts(JsonNode value) {
    return (value.isArray() ? value.valueStream() : Stream.of(value))
        .filter(JsonNode::isTextual)
        .map(JsonNode::asText)
        .toList();
  }
}
