package dev.nameplate.process;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashSet;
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
public final class YamlValue {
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

  public static final YamlValue NONE = new YamlValue("", null, Map.of(), List.of(), List.of());

  private final String file;
  private final @Nullable Node node;
  private final Map<String, YamlValue> entries;
  private final List<YamlValue> items;
  private final List<Map.Entry<String, YamlValue>> replaced;

  private YamlValue(
      String file,
      @Nullable Node node,
      Map<String, YamlValue> entries,
      List<YamlValue> items,
      List<Map.Entry<String, YamlValue>> replaced) {
    this.file = file;
    this.node = node;
    this.entries = entries;
    this.items = items;
    this.replaced = replaced;
  }

  /** The file's only document. */
  public static YamlValue parse(String file, String text) {
    return parse(file, text, MOST_VALUES);
  }

  static YamlValue parse(String file, String text, int mostValues) {
    List<YamlValue> documents = parseAll(file, text, mostValues);
    if (documents.size() > 1) {
      throw Failure.badInput(
          documents.get(1).place() + ": a second YAML document starts here; merge the two");
    }
    return documents.isEmpty() ? NONE : documents.get(0);
  }

  public static List<YamlValue> parseAll(String file, String text) {
    return parseAll(file, text, MOST_VALUES);
  }

  private static List<YamlValue> parseAll(String file, String text, int mostValues) {
    LoaderOptions options = new LoaderOptions();
    options.setNestingDepthLimit(MOST_DEPTH);
    // What aliases expand to is bounded instead, since an inventory may have one for each host.
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    options.setTagInspector(tag -> true);
    List<Node> documents = new ArrayList<>();
    try {
      new Yaml(options).composeAll(new StringReader(text)).forEach(documents::add);
    } catch (MarkedYAMLException error) {
      throw Failure.badInput(place(file, error.getProblemMark()) + ": " + cause(error, text));
    } catch (YAMLException | IllegalArgumentException error) {
      throw Failure.badInput(
          file
              + " holds a control character or a bad escape, or is nested more than "
              + MOST_DEPTH
              + " deep; check that it is the right file");
    }
    Expansion expansion = new Expansion(file, mostValues);
    return documents.stream()
        .filter(document -> !document.getTag().equals(Tag.NULL))
        .map(document -> expansion.of(document, 0))
        .toList();
  }

  public YamlValue get(String key) {
    return entries.getOrDefault(key, NONE);
  }

  /** Empty for anything but a mapping. */
  public Map<String, YamlValue> entries() {
    return entries;
  }

  /** Empty for anything but a sequence. */
  public List<YamlValue> items() {
    return items;
  }

  /** The entries that a later one with the same key replaced. */
  List<Map.Entry<String, YamlValue>> replaced() {
    return replaced;
  }

  boolean isList() {
    return node instanceof SequenceNode;
  }

  boolean isNull() {
    return hasTag(Tag.NULL.getValue());
  }

  String textAfterTag() {
    return node instanceof ScalarNode scalar ? scalar.getValue() : "";
  }

  public boolean isMissing() {
    return node == null;
  }

  public boolean isScalar() {
    return node instanceof ScalarNode;
  }

  public boolean hasTag(String tag) {
    return node != null && node.getTag().getValue().equals(tag);
  }

  /** Empty for a value that is missing or null. */
  public String text() {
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
    return isNull() ? "" : scalar.getValue();
  }

  /** Such as {@code clouds.yaml:4}. */
  public String place() {
    return place(file, node == null ? null : node.getStartMark());
  }

  private static String place(String file, @Nullable Mark mark) {
    return mark == null ? file : file + ":" + (mark.getLine() + 1);
  }

  private static String cause(MarkedYAMLException error, String text) {
    String problem = String.valueOf(error.getProblem());
    if (problem.contains("(TAB)")) {
      return "YAML does not allow a tab here; use spaces";
    }
    if (problem.contains("escape")) {
      return "a backslash within double quotes starts an escape; put the value in single quotes";
    }
    if (text.indexOf('\u00a0') >= 0) {
      return "this is not valid YAML, and the file holds a non-breaking space; use plain spaces";
    }
    return "this is not valid YAML; check the indentation and the quotes, and quote a value that"
        + " starts with a symbol or holds ': '";
  }

  /** Follows aliases and merge keys, within bounds. */
  private static final class Expansion {
    private final String file;
    private final int mostValues;
    private int values;

    Expansion(String file, int mostValues) {
      this.mostValues = mostValues;
      this.file = file;
    }

    YamlValue of(Node node, int depth) {
      if (++values > mostValues || depth > MOST_DEPTH) {
        throw Failure.badInput(
            place(file, node.getStartMark())
                + ": aliases expand to more than "
                + mostValues
                + " values or "
                + MOST_DEPTH
                + " levels; write the values out");
      }
      if (node instanceof SequenceNode sequence) {
        return new YamlValue(
            file,
            node,
            Map.of(),
            sequence.getValue().stream().map(item -> of(item, depth + 1)).toList(),
            List.of());
      }
      return node instanceof MappingNode mapping
          ? mapping(mapping, depth)
          : new YamlValue(file, node, Map.of(), List.of(), List.of());
    }

    /** Of a repeated key the last wins, as in the OpenStack clients and Ansible. */
    private YamlValue mapping(MappingNode mapping, int depth) {
      Set<String> own = new HashSet<>();
      List<Map.Entry<String, YamlValue>> replaced = new ArrayList<>();
      Map<String, YamlValue> entries = new LinkedHashMap<>();
      for (NodeTuple entry : mapping.getValue()) {
        YamlValue value = of(entry.getValueNode(), depth + 1);
        if (entry.getKeyNode().getTag().equals(Tag.MERGE)) {
          value.entries.forEach(entries::putIfAbsent);
          value.items.forEach(merged -> merged.entries.forEach(entries::putIfAbsent));
        } else if (entry.getKeyNode() instanceof ScalarNode key) {
          YamlValue earlier = entries.put(key.getValue(), value);
          if (!own.add(key.getValue()) && earlier != null) {
            replaced.add(Map.entry(key.getValue(), earlier));
          }
        }
      }
      return new YamlValue(file, mapping, entries, List.of(), replaced);
    }
  }
}
