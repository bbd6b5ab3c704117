package dev.nameplate.process;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Function;

/**
 * A {@link YamlValue} as a JSON tree of texts, and a null node for an empty document. A key that is
 * given twice with different values is bad input.
 */
public final class YamlTree {
  /** Low enough for the agent's small heap. */
  private static final int MOST_VALUES = 100_000;

  private final Function<YamlValue, String> scalarText;

  private YamlTree(Function<YamlValue, String> scalarText) {
    this.scalarText = scalarText;
  }

  /** Our own settings have no tags, so one is the start of a value that lacks its quotes. */
  public static JsonNode ofSettings(String file, String text) {
    return new YamlTree(YamlValue::text).of(YamlValue.parse(file, text, MOST_VALUES));
  }

  /** Another program's file. Its tags are that program's concern, and are passed over. */
  public static JsonNode ofForeign(String file, String text) {
    return new YamlTree(YamlValue::textAfterTag).of(YamlValue.parse(file, text, MOST_VALUES));
  }

  private JsonNode of(YamlValue value) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (value.isScalar()) {
      String text = scalarText.apply(value);
      return value.isNull() ? nodes.nullNode() : nodes.textNode(text);
    }
    if (value.isMissing()) {
      return nodes.nullNode();
    }
    if (value.isList()) {
      return nodes.arrayNode().addAll(value.items().stream().map(this::of).toList());
    }
    ObjectNode object = nodes.objectNode();
    value.entries().forEach((key, entry) -> object.set(key, of(entry)));
    for (var earlier : value.replaced()) {
      if (!of(earlier.getValue()).equals(object.get(earlier.getKey()))) {
        throw Failure.badInput(
            value.get(earlier.getKey()).place()
                + ": this key was given before, with another value; remove one of the two");
      }
    }
    return object;
  }
}
