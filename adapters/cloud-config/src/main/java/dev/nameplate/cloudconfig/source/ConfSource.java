package dev.nameplate.cloudconfig.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.nameplate.cloudconfig.gcfg.Gcfg;
import dev.nameplate.process.Failure;
import dev.nameplate.process.UserFile;
import dev.nameplate.process.YamlValue;
import java.io.File;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A cloud.conf and the files around it: on this machine, or among the other keys of the Secret or
 * ConfigMap manifest that holds it.
 */
public final class ConfSource {
  /** What holds the cloud.conf. */
  public enum Holder {
    FILE,
    SECRET,
    CONFIG_MAP
  }

  private static final Pattern MANIFEST =
      Pattern.compile("(?m)(?:^[- ]*+|\")kind\"?\\s*+:\\s*+[\"']?(?:Secret|ConfigMap|List)\\b");
  private static final Pattern GLOBAL = Pattern.compile("(?i)\\[[ \\t]*+Global\\b");
  private static final Set<String> USUAL_KEYS =
      Set.of("cloud.conf", "cloud-config", "openstack.conf");

  private final String name;
  private final byte[] content;
  private final Holder holder;
  private final Map<String, byte[]> siblings;

  private ConfSource(String name, byte[] content, Holder holder, Map<String, byte[]> siblings) {
    this.name = name;
    this.content = content;
    this.holder = holder;
    this.siblings = siblings;
  }

  public static ConfSource read(Path file) {
    return of(file.toString(), UserFile.bytes(file), "");
  }

  /**
   * @param key the manifest's key that holds the cloud.conf, or empty to find it
   */
  public static ConfSource of(String name, byte[] content, String key) {
    // Without its NULs, UTF-16 matches too: PowerShell saves kubectl's output that way.
    if (Gcfg.read(content).errors().isEmpty()
        || !MANIFEST.matcher(new String(content, UTF_8).replace("\0", "")).find()) {
      return new ConfSource(name, content, Holder.FILE, Map.of());
    }
    List<ConfSource> found =
        YamlValue.parseAll(name, UserFile.text(content, name)).stream()
            .flatMap(
                document ->
                    Stream.concat(Stream.of(document), document.get("items").items().stream()))
            .flatMap(object -> within(name, object, key))
            .toList();
    if (found.isEmpty()) {
      throw Failure.badInput(
          name
              + " has no Secret or ConfigMap "
              + (key.isEmpty()
                  ? "that holds a cloud.conf; name its key with --key"
                  : "with the key " + key));
    }
    if (found.size() > 1) {
      throw Failure.badInput(
          name
              + " holds several cloud.conf files: "
              + found.stream().limit(10).map(ConfSource::name).collect(joining(", "))
              + "; give one object, and choose its key with --key");
    }
    return found.get(0);
  }

  public String name() {
    return name;
  }

  public byte[] content() {
    return content.clone();
  }

  public Holder holder() {
    return holder;
  }

  /** A file that the cloud.conf names. Empty if it is not there; bad input if it is unreadable. */
  public Optional<byte[]> open(String path) {
    return has(path)
        ? sibling(path).or(() -> Optional.of(UserFile.bytes(Path.of(path))))
        : Optional.empty();
  }

  public boolean has(String path) {
    // Unlike Path, File takes any text.
    return sibling(path).isPresent() || new File(path).isFile();
  }

  private Optional<byte[]> sibling(String path) {
    return Optional.ofNullable(siblings.get(path.substring(path.lastIndexOf('/') + 1)));
  }

  private static Stream<ConfSource> within(String file, YamlValue object, String chosen) {
    String kind = object.get("kind").text();
    if (!kind.equals("Secret") && !kind.equals("ConfigMap")) {
      return Stream.empty();
    }
    boolean secret = kind.equals("Secret");
    Map<String, byte[]> data = new LinkedHashMap<>();
    object
        .get(secret ? "data" : "binaryData")
        .entries()
        .forEach((key, value) -> data.put(key, decoded(value)));
    object
        .get(secret ? "stringData" : "data")
        .entries()
        .forEach((key, value) -> data.put(key, value.text().getBytes(UTF_8)));
    String objectName = object.get("metadata").get("name").text();
    return data.entrySet().stream()
        .filter(
            entry ->
                chosen.isEmpty()
                    ? USUAL_KEYS.contains(entry.getKey())
                        || GLOBAL.matcher(new String(entry.getValue(), UTF_8)).find()
                    : entry.getKey().equals(chosen))
        .map(
            entry ->
                new ConfSource(
                    file + "[" + objectName + "/" + entry.getKey() + "]",
                    entry.getValue(),
                    secret ? Holder.SECRET : Holder.CONFIG_MAP,
                    data));
  }

  private static byte[] decoded(YamlValue value) {
    try {
      return Base64.getDecoder().decode(value.text().replaceAll("\\s", ""));
    } catch (IllegalArgumentException notBase64) {
      throw Failure.badInput(
          value.place() + ": this value is not base64; put plain text under stringData");
    }
  }
}
