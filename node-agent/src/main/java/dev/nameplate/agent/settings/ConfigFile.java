package dev.nameplate.agent.settings;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.agent.files.YamlFile;
import dev.nameplate.core.identity.Instance;
import dev.nameplate.process.Failure;
import dev.nameplate.process.UserFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@code agent.yaml}. It can hold credentials, so messages quote keys and never values.
 *
 * @param cloudConfig the settings to generate a cloud.conf from, as {@code Section.key} and value
 */
record ConfigFile(
    Path path, Map<Setting, String> values, List<Map.Entry<String, String>> cloudConfig) {
  private static final String CLOUD_CONFIG = "cloud-config";

  /** These say where the file is, or must be typed each time. */
  private static final Set<Setting> NOT_KEYS =
      Set.of(Setting.ROOT, Setting.CONFIG, Setting.SAME_MACHINE);

  static ConfigFile absent(Path path) {
    return new ConfigFile(path, Map.of(), List.of());
  }

  static ConfigFile read(Path path) {
    ConfigFile file = new ConfigFile(path, new EnumMap<>(Setting.class), new ArrayList<>());
    YamlFile.settings(UserFile.text(path), path.toString())
        .properties()
        .forEach(entry -> file.take(entry.getKey(), entry.getValue()));
    return file;
  }

  private void take(String key, JsonNode value) {
    if (key.equals(CLOUD_CONFIG)) {
      if (!value.isObject() && !value.isNull()) {
        throw Failure.badInput(
            path
                + ": cloud-config holds sections and their keys; to install a file, use"
                + " cloud-config-file");
      }
      flatten("", value);
      return;
    }
    Setting setting = setting(key);
    if (value.isNull() || (value.isContainerNode() ? value.isEmpty() : value.asText().isEmpty())) {
      return;
    }
    if (value.isContainerNode()
        && (!setting.isList() || value.valueStream().anyMatch(JsonNode::isContainerNode))) {
      throw Failure.badInput(
          path
              + ": "
              + key
              + " takes "
              + (setting.isList() ? "a plain list" : "one value")
              + "; correct it");
    }
    String text =
        value.isObject()
            ? value
                .propertyStream()
                .map(pair -> pair.getKey() + "=" + pair.getValue().asText(""))
                .collect(joining(","))
            : String.join(",", YamlFile.texts(value));
    // A unit's working folder is /, so a relative path can only mean this file's folder.
    boolean relative = setting.isPath() && text.indexOf('\0') < 0;
    values.put(setting, relative ? path.resolveSibling(text).toString() : text);
  }

  private Setting setting(String key) {
    Setting meant =
        Stream.of(Setting.values())
            .filter(
                setting ->
                    !NOT_KEYS.contains(setting) && letters(setting.key()).equals(letters(key)))
            .findFirst()
            .orElse(null);
    if (meant == null || !meant.key().equals(key)) {
      // A line that lacks the space after its colon becomes one key, with the value in it.
      throw Failure.badInput(
          path
              + ": unknown key "
              + Instance.quoted(key.split("[:=\\s]", 2)[0])
              + "; "
              + (meant == null
                  ? "the keys are the flags of 'nameplate-agent apply --help'"
                  : "write " + meant.key()));
    }
    return meant;
  }

  private void flatten(String prefix, JsonNode node) {
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      String key = prefix + entry.getKey();
      if (entry.getValue().isObject()) {
        flatten(key + ".", entry.getValue());
      } else {
        YamlFile.texts(entry.getValue()).forEach(value -> cloudConfig.add(Map.entry(key, value)));
      }
    }
  }

  private static String letters(String key) {
    return key.toLowerCase(Locale.ROOT).replaceAll("[-_]|s$", "");
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
