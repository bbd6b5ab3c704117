package dev.nameplate.cloudconfig;

import dev.nameplate.cloudconfig.gcfg.Section;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values of a cloud.conf, by section and key under their usual spelling. */
public record CloudConf(Map<Section, Map<String, Setting>> sections) {
  public Map<String, Setting> section(Section section) {
    return sections.getOrDefault(section, Map.of());
  }

  /** Empty for a key that is not set, as in Go. */
  public String text(String section, String key) {
    return String.join(",", list(section, key));
  }

  public List<String> list(String section, String key) {
    Setting setting = section(new Section(section, "")).get(key);
    return setting == null ? List.of() : setting.values();
  }

  /** {@code [Global]} and each {@code [Global "name"]} that the file has. */
  public List<Section> globals() {
    return sections.keySet().stream()
        .filter(section -> section.name().equals(Section.GLOBAL.name()))
        .toList();
  }

  /** The sections that log in. A file with none has an empty {@code [Global]}. */
  public List<Section> globalsOrPlain() {
    return globals().isEmpty() ? List.of(Section.GLOBAL) : globals();
  }

  public Credentials credentials(Section global) {
    Map<String, String> values = new HashMap<>();
    section(global).forEach((key, setting) -> values.put(key, setting.value()));
    return new Credentials(values);
  }

  public CloudConf with(Section section, Map<String, Setting> settings) {
    Map<Section, Map<String, Setting>> changed = new LinkedHashMap<>(sections);
    changed.put(section, settings);
    return new CloudConf(changed);
  }
}
