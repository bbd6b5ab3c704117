package dev.nameplate.metadata.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * YAML as a tree in which every scalar is the text that was typed: {@code 0123} and {@code no} too.
 */
public final class TextYaml {
  private static final int MOST_VALUES = 100_000;
  private static final int MOST_DEPTH = 50;

  private int values;

  private TextYaml() {}

  /** A null node for an empty document. Messages give the line and never its text. */
  public static JsonNode parse(String text) {
    LoaderOptions options = new LoaderOptions();
    options.setNestingDepthLimit(MOST_DEPTH);
    options.setMergeOnCompose(true);
    try {
      List<Node> documents = new ArrayList<>();
      new Yaml(options).composeAll(new StringReader(text)).forEach(documents::add);
      documents.removeIf(document -> document.getTag().equals(Tag.NULL));
      if (documents.size() > 1) {
        throw at(documents.get(1).getStartMark(), "a second document starts here");
      }
      return documents.isEmpty()
          ? JsonNodeFactory.instance.nullNode()
          : new TextYaml().tree(documents.get(0), 0);
    } catch (MarkedYAMLException error) {
      if (text.indexOf('\u00a0') >= 0) {
        throw at(
            error.getProblemMark(),
            "this is not valid YAML, and the file holds a non-breaking space");
      }
      boolean tab = String.valueOf(error.getProblem()).contains("(TAB)");
      throw at(
          error.getProblemMark(),
          tab
              ? "YAML does not allow a tab here"
              : "this is not valid YAML (check the indentation, and quote values that start with a"
                  + " symbol or hold ': ')");
    }
  }

  private JsonNode tree(Node node, int depth) {
    if (++values > MOST_VALUES || depth > MOST_DEPTH) {
      throw at(node.getStartMark(), "its aliases make it too large");
    }
    if (node instanceof SequenceNode sequence) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      sequence.getValue().forEach(item -> array.add(tree(item, depth + 1)));
      return array;
    }
    if (node instanceof MappingNode mapping) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      for (NodeTuple entry : mapping.getValue()) {
        String key = tree(entry.getKeyNode(), depth + 1).asText();
        JsonNode value = tree(entry.getValueNode(), depth + 1);
        JsonNode earlier = object.replace(key, value);
        if (earlier != null && !earlier.equals(value)) {
          throw at(
              entry.getKeyNode().getStartMark(), "this key was given before, with another value");
        }
      }
      return object;
    }
    return node.getTag().equals(Tag.NULL)
        ? JsonNodeFactory.instance.nullNode()
        : JsonNodeFactory.instance.textNode(((ScalarNode) node).getValue());
  }

  private static YAMLException at(@Nullable Mark mark, String problem) {
    return new YAMLException(
        mark == null ? problem : "line " + (mark.getLine() + 1) + ": " + problem);
  }
}
