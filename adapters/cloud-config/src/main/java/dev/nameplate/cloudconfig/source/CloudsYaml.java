package dev.nameplate.cloudconfig.source;

import dev.nameplate.cloudconfig.Draft;
import dev.nameplate.process.Failure;
import dev.nameplate.process.UserFile;
import dev.nameplate.process.YamlValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds one cloud in a clouds.yaml and the files that go with it. */
public final class CloudsYaml {
  private CloudsYaml() {}

  /** Where the OpenStack clients look for their files, in order. */
  public static List<Path> usualFolders(Map<String, String> environment) {
    return Stream.of(
            Optional.of(Path.of("")),
            Optional.ofNullable(environment.get("HOME"))
                .map(home -> Path.of(home, ".config", "openstack")),
            Optional.of(Path.of("/etc/openstack")))
        .flatMap(Optional::stream)
        .toList();
  }

  /** The first {@code stem.yaml} or {@code stem.yml} in these folders. */
  public static Optional<Path> find(String stem, List<Path> folders) {
    return folders.stream()
        .flatMap(folder -> Stream.of(folder.resolve(stem + ".yaml"), folder.resolve(stem + ".yml")))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /**
   * The entry as the cloud controller finds it.
   *
   * @param cloud empty for the file's only entry, which then gets nothing from secure.yaml
   */
  public static CloudEntry asControllerReads(
      String file, byte[] content, String cloud, Map<String, String> environment) {
    List<Path> folders = usualFolders(environment);
    return entry(
        file,
        content,
        cloud,
        cloud.isEmpty() ? Optional.empty() : find("secure", folders),
        folders,
        "the key cloud");
  }

  /**
   * A Global section from the entry as the {@code openstack} command finds it.
   *
   * @param cloud empty for {@code OS_CLOUD}, or the file's only entry
   * @param region empty for the entry's own
   */
  public static Draft draft(
      Path file, String cloud, String region, Map<String, String> environment) {
    List<Path> folders =
        Stream.concat(Stream.of(file.resolveSibling("")), usualFolders(environment).stream())
            .toList();
    Optional<Path> secure =
        Optional.ofNullable(environment.get("OS_CLIENT_SECURE_FILE"))
            .filter(path -> !path.isEmpty())
            .map(Path::of)
            .or(() -> find("secure", folders));
    String name = cloud.isEmpty() ? environment.getOrDefault("OS_CLOUD", "") : cloud;
    CloudEntry whole =
        entry(file.toString(), UserFile.bytes(file), name, secure, folders, "--cloud");
    String chosen = region.isEmpty() ? onlyRegion(whole) : region;
    CloudEntry entry = whole.in(chosen);
    Map<String, String> fallback =
        Map.of("region_name", chosen, "password", environment.getOrDefault("OS_PASSWORD", ""));
    Draft draft =
        ClientSettings.draft(
            setting ->
                entry
                    .anywhere(setting)
                    .map(value -> withHome(setting, value.text(), environment))
                    .orElse(fallback.getOrDefault(setting, "")),
            setting -> setting.equals("password") ? "password (or OS_PASSWORD)" : setting);
    if (chosen.isEmpty() && entry.regions().size() > 1) {
      draft.unresolved(
          "region",
          file
              + ": the cloud has the regions "
              + String.join(", ", entry.regions())
              + ", and a cloud controller serves one");
    }
    return draft;
  }

  /** The cloud controller would take the tilde for a folder's name. */
  private static String withHome(String setting, String value, Map<String, String> environment) {
    return Set.of("cacert", "cert", "key").contains(setting) && value.startsWith("~/")
        ? environment.getOrDefault("HOME", "~") + value.substring(1)
        : value;
  }

  private static String onlyRegion(CloudEntry entry) {
    return entry
        .anywhere("region_name")
        .map(CloudEntry.Value::text)
        .orElseGet(() -> entry.regions().size() == 1 ? entry.regions().get(0) : "");
  }

  private static CloudEntry entry(
      String file,
      byte[] content,
      String cloud,
      Optional<Path> secure,
      List<Path> folders,
      String chooser) {
    Map<String, YamlValue> clouds =
        YamlValue.parse(file, UserFile.text(content, file)).get("clouds").entries();
    if (clouds.isEmpty()) {
      throw Failure.badInput(
          file
              + " has no entries under 'clouds:'; check that it is a clouds.yaml, and its"
              + " indentation");
    }
    String name = cloud.isEmpty() && clouds.size() == 1 ? clouds.keySet().iterator().next() : cloud;
    YamlValue own = clouds.getOrDefault(name, YamlValue.NONE);
    YamlValue secret =
        secure.map(path -> read(path).get("clouds").get(name)).orElse(YamlValue.NONE);
    if (own.isMissing()) {
      throw Failure.badInput(
          file
              + (name.isEmpty() ? " has several clouds" : " has no cloud '" + name + "'")
              + "; choose one of "
              + String.join(", ", clouds.keySet())
              + " with "
              + chooser);
    }
    return new CloudEntry(
        name, List.of(secret, own, profile(own, folders)), List.copyOf(clouds.values()));
  }

  private static YamlValue profile(YamlValue cloud, List<Path> folders) {
    YamlValue reference = cloud.get(cloud.get("profile").text().isEmpty() ? "cloud" : "profile");
    if (reference.text().isEmpty()) {
      return YamlValue.NONE;
    }
    return find("clouds-public", folders)
        .map(path -> read(path).get("public-clouds").get(reference.text()))
        .filter(profile -> !profile.isMissing())
        .orElseThrow(
            () ->
                Failure.badInput(
                    reference.place()
                        + ": no clouds-public.yaml has the profile '"
                        + reference.text()
                        + "'; add it there, or put its auth_url in this entry instead"));
  }

  private static YamlValue read(Path file) {
    return YamlValue.parse(file.toString(), UserFile.text(file));
  }
}
