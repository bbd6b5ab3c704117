package dev.nameplate.cloudconfig.source;

import dev.nameplate.process.YamlValue;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One cloud of a clouds.yaml, over its profile and under its entry in secure.yaml. */
public final class CloudEntry {
  /** A value and where it stands. */
  public record Value(String text, String place) {
    @Override
    public String toString() {
      return place;
    }
  }

  private final String name;
  private final List<YamlValue> layers;
  private final List<YamlValue> neighbours;

  /**
   * @param layers the winning one first
   * @param neighbours the other clouds of the same file
   */
  CloudEntry(String name, List<YamlValue> layers, List<YamlValue> neighbours) {
    this.name = name;
    this.layers = layers;
    this.neighbours = neighbours;
  }

  public String name() {
    return name;
  }

  /** A setting of the {@code auth} block. */
  public Optional<Value> auth(String setting) {
    return first(layer -> layer.get("auth").get(setting));
  }

  /** A setting beside the {@code auth} block. */
  public Optional<Value> option(String setting) {
    return first(layer -> layer.get(setting));
  }

  /** As the Python clients read it: in either place, with {@code _} or {@code -}. */
  public Optional<Value> anywhere(String setting) {
    String dashed = setting.replace('_', '-');
    return auth(setting).or(() -> auth(dashed)).or(() -> option(setting)).or(() -> option(dashed));
  }

  public boolean hasAuth() {
    return layers.stream().anyMatch(layer -> !layer.get("auth").entries().isEmpty());
  }

  /** The names in its {@code regions} list. */
  public List<String> regions() {
    return regionItems().stream().map(CloudEntry::regionName).distinct().toList();
  }

  /** Its regions, and those of the file's other entries for the same Keystone and project. */
  public List<String> declaredRegions() {
    return Stream.concat(
            Stream.of(this),
            neighbours.stream()
                .map(other -> new CloudEntry("", List.of(other), List.of()))
                .filter(this::isSameProject))
        .flatMap(
            entry ->
                Stream.concat(
                    entry.option("region_name").map(Value::text).stream(),
                    entry.regions().stream()))
        .distinct()
        .toList();
  }

  /** With that region's own {@code values} on top. */
  CloudEntry in(String region) {
    Stream<YamlValue> values =
        regionItems().stream()
            .filter(item -> regionName(item).equals(region))
            .map(item -> item.get("values"));
    return new CloudEntry(name, Stream.concat(values, layers.stream()).toList(), neighbours);
  }

  private boolean isSameProject(CloudEntry other) {
    return Stream.of("auth_url", "project_id", "project_name", "application_credential_id")
        .allMatch(
            setting -> auth(setting).map(Value::text).equals(other.auth(setting).map(Value::text)));
  }

  private List<YamlValue> regionItems() {
    return layers.stream()
        .map(layer -> layer.get("regions").items())
        .filter(items -> !items.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static String regionName(YamlValue item) {
    return (item.isScalar() ? item : item.get("name")).text();
  }

  private Optional<Value> first(Function<YamlValue, YamlValue> setting) {
    return layers.stream()
        .map(setting)
        .filter(value -> !value.text().isEmpty())
        .findFirst()
        .map(value -> new Value(value.text(), value.place()));
  }
}
