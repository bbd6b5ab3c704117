package dev.nameplate.cloudconfig.source;

import dev.nameplate.process.Failure;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
 * A YAML value that knows its line. A scalar is the text that was typed, so {@code 0123} and {@code
 * no} stay as they are. Messages never quote the file, which holds secrets.
 */
final class YamlValue {
  private static final int MOST_VALUES = 1_000_000;
  private static final int MOST_DEPTH = 50;
  private static final String QUOTE_IT = "put the value in quotes";

  /** Those that an untagged scalar can resolve to, and Ansible's mark for "no template". */
  private static final Set<Tag> TEXT_TAGS =
      Set.of(
          Tag.STR,
          Tag.INT,
          Tag.FLOAT,
          Tag.BOOL,
          Tag.NULL,
          Tag.TIMESTAMP,
          Tag.MERGE,
          new Tag("!unsafe"));

  static final YamlValue NONE = new YamlValue("", null, Map.of(), List.of());

  private final String file;
  private final @Nullable Node node;
  private final Map<String, YamlValue> entries;
  private final List<YamlValue> items;

  private YamlValue(
      String file, @Nullable Node node, Map<String, YamlValue> entries, List<YamlValue> items) {
    this.file = file;
    this.node = node;
    this.entries = entries;
    this.items = items;
  }

  /** The file's only document. */
  static YamlValue parse(String file, String text) {
    List<YamlValue> documents = parseAll(file, text);
    if (documents.size() > 1) {
      throw Failure.badInput(
          documents.get(1).place() + ": a second YAML document starts here; merge the two");
    }
    return documents.isEmpty() ? NONE : documents.get(0);
  }

  static List<YamlValue> parseAll(String file, String text) {
    LoaderOptions options = new LoaderOptions();
    options.setNestingDepthLimit(MOST_DEPTH);
    // What aliases expand to is bounded instead, since an inventory may have one for each host.
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    options.setTagInspector(tag -> true);
    List<Node> documents = new ArrayList<>();
    try {
      new Yaml(options).composeAll(new StringReader(text)).forEach(documents::add);
    } catch (MarkedYAMLException error) {
      throw Failure.badInput(place(file, error.getProblemMark()) + ": " + cause(error));
    } catch (YAMLException | IllegalArgumentException error) {
      throw Failure.badInput(
          file
              + " holds a control character or a bad escape, or is nested more than "
              + MOST_DEPTH
              + " deep; check that it is the right file");
    }
    Expansion expansion = new Expansion(file);
    return documents.stream()
        .filter(document -> !document.getTag().equals(Tag.NULL))
        .map(document -> expansion.of(document, 0))
        .toList();
  }

  YamlValue get(String key) {
    return entries.getOrDefault(key, NONE);
  }

  /** Empty for anything but a mapping. */
  Map<String, YamlValue> entries() {
    return entries;
  }

  /** Empty for anything but a sequence. */
  List<YamlValue> items() {
    return items;
  }

  boolean isMissing() {
    return node == null;
  }

  boolean isScalar() {
    return node instanceof ScalarNode;
  }

  boolean hasTag(String tag) {
    return node != null && node.getTag().getValue().equals(tag);
  }

  /** Empty for a value that is missing or null. */
  String text() {
    if (node == null) {
      return "";
    }
    if (!(node instanceof ScalarNode scalar)) {
      throw Failure.badInput(
          place()
              + ": this is a list or mapping, where text belongs; if it starts with '[' or '{', "
              + QUOTE_IT);
    }
    boolean tagged = !TEXT_TAGS.contains(scalar.getTag());
    if (tagged || (scalar.getAnchor() != null && scalar.isPlain() && scalar.getValue().isEmpty())) {
      throw Failure.badInput(
          place()
              + ": YAML takes a value that starts with '!' or '&' for a tag or anchor; "
              + QUOTE_IT);
    }
    return scalar.getTag().equals(Tag.NULL) ? "" : scalar.getValue();
  }

  /** Such as {@code clouds.yaml:4}. */
  String place() {
    return place(file, node == null ? null : node.getStartMark());
  }

  private static String place(String file, @Nullable Mark mark) {
    return mark == null ? file : file + ":" + (mark.getLine() + 1);
  }

  private static String cause(MarkedYAMLException error) {
    String problem = String.valueOf(error.getProblem());
    if (problem.contains("(TAB)")) {
      return "YAML does not allow a tab here; use spaces";
    }
    if (problem.contains("escape")) {
      return "a backslash within double quotes starts an escape; put the value in single quotes";
    }
    return "this is not valid YAML; check the indentation and the quotes, and quote a value that"
        + " starts with a symbol or holds ': '";
  }

  /** Follows aliases and merge keys, within bounds. */
  private static final class Expansion {
    private final String file;
    private int values;

    Expansion(String file) {
      this.file = file;
    }

    YamlValue of(Node node, int depth) {
      if (++values > MOST_VALUES || depth > MOST_DEPTH) {
        throw Failure.badInput(
            place(file, node.getStartMark())
                + ": aliases expand to more than "
                + MOST_VALUES
                + " values or "
                + MOST_DEPTH
                + " levels; write the values out");
      }
      if (node instanceof SequenceNode sequence) {
        return new YamlValue(
            file,
            node,
            Map.of(),
            sequence.getValue().stream().map(item -> of(item, depth + 1)).toList());
      }
      return new YamlValue(
          file,
          node,
          node instanceof MappingNode mapping ? entries(mapping, depth) : Map.of(),
          List.of());
    }

    /** Of a repeated key the last wins, as in the OpenStack clients and Ansible. */
    private Map<String, YamlValue> entries(MappingNode mapping, int depth) {
      Map<String, YamlValue> entries = new LinkedHashMap<>();
      for (NodeTuple entry : mapping.getValue()) {
        YamlValue value = of(entry.getValueNode(), depth + 1);
        if (entry.getKeyNode().getTag().equals(Tag.MERGE)) {
          value.entries.forEach(entries::putIfAbsent);
          value.items.forEach(merged -> merged.entries.forEach(entries::putIfAbsent));
        } else if (entry.getKeyNode() instanceof ScalarNode key) {
          entries.put(key.getValue(), value);
        }
      }
      return entries;
    }
  }
}
