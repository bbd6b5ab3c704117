package dev.nameplate.cloudconfig.source;

import dev.nameplate.cloudconfig.Draft;
import dev.nameplate.cloudconfig.gcfg.Gcfg;
import dev.nameplate.cloudconfig.source.AnsibleVariables.Scope;
import dev.nameplate.process.Failure;
import dev.nameplate.process.UserFile;
import dev.nameplate.process.YamlValue;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cloud.conf that openshift-ansible's variables stand for. */
public final class AnsibleInventory {
  private static final String PREFIX = "openshift_cloudprovider_openstack_";
  private static final String CA_PATH = "openshift_openstack_ca_file_path";
  private static final String USUAL_CA_PATH = "/etc/origin/cloudprovider/openstack.crt";
  private static final Set<String> SUFFIXES =
      Set.of(
          "auth_url",
          "username",
          "password",
          "domain_id",
          "domain_name",
          "tenant_id",
          "tenant_name",
          "region",
          "ca_file",
          "lb_subnet_id",
          "lb_floating_network_id",
          "use_octavia",
          "blockstorage_ignore_volume_az",
          "blockstorage_version",
          "conf_file");

  /** A CA bundle that the inventory holds, and the path where the cloud.conf expects it. */
  public record CaBundle(String path, String pem) {}

  private final AnsibleTemplates templates;
  private final Map<String, String> environment;
  private final List<String> notes = new ArrayList<>();
  private final Draft draft;
  private @Nullable CaBundle ca;

  private AnsibleInventory(
      String file,
      AnsibleVariables variables,
      Map<String, String> environment,
      Function<String, byte[]> open) {
    if (variables.names().stream().noneMatch(name -> name.startsWith(PREFIX))) {
      throw Failure.badInput(
          file
              + " sets no "
              + PREFIX
              + "* variable; check that it is the right inventory, and that the lines are not"
              + " commented out");
    }
    this.environment = environment;
    this.templates =
        new AnsibleTemplates(variables, environment, path -> UserFile.text(open.apply(path), path));
    String own = value("conf_file");
    if (own.isEmpty()) {
      draft = new Draft(AnsibleInventory::variableOf);
      generate();
    } else {
      draft = Draft.copyOf(own, open.apply(own));
      notes.add(
          PREFIX + "conf_file is set, so " + own + " is used and the other variables are not");
    }
    readCa(own.isEmpty());
    variables.names().stream()
        .filter(
            name -> name.startsWith(PREFIX) && !SUFFIXES.contains(name.substring(PREFIX.length())))
        .sorted()
        .forEach(
            name ->
                notes.add(
                    "openshift-ansible does not read "
                        + name
                        + ", so it is left out; --set reaches any key"));
    templates
        .unsetInEnvironment()
        .forEach(name -> notes.add("the inventory looks up " + name + ", which is not set"));
    notes.forEach(draft::note);
  }

  /** With the {@code group_vars} and {@code host_vars} beside it. */
  public static AnsibleInventory read(Path file, Map<String, String> environment) {
    AnsibleVariables variables = new AnsibleVariables();
    variables.readInventory(file.toString(), UserFile.text(file));
    Path folder = file.toAbsolutePath().resolveSibling("");
    variables.define("inventory_dir", folder.toString());
    List<Path> encrypted = new ArrayList<>();
    BiConsumer<Scope, Path> read =
        (scope, varsFile) -> {
          String text = UserFile.text(varsFile);
          if (AnsibleVariables.isEncrypted(text)) {
            encrypted.add(varsFile);
          } else {
            variables.readVariables(scope, YamlValue.parse(varsFile.toString(), text));
          }
        };
    // Several inventories may share these folders, so only this one's groups and hosts count.
    Path groupVars = file.resolveSibling("group_vars");
    for (String group : owners(groupVars, variables::hasGroup)) {
      varsFiles(groupVars, group).forEach(path -> read.accept(Scope.ofGroupFile(group), path));
    }
    Path hostVars = file.resolveSibling("host_vars");
    for (String host : owners(hostVars, variables::hasHost)) {
      varsFiles(hostVars, host).forEach(path -> read.accept(Scope.SOME_HOSTS, path));
    }
    AnsibleInventory inventory =
        new AnsibleInventory(file.toString(), variables, environment, path -> open(folder, path));
    encrypted.forEach(skipped -> inventory.draft.note(skipped + " is encrypted, and was not read"));
    return inventory;
  }

  /**
   * @param open reads a file that the inventory names
   */
  public static AnsibleInventory of(
      String file, String text, Map<String, String> environment, Function<String, byte[]> open) {
    AnsibleVariables variables = new AnsibleVariables();
    variables.readInventory(file, text);
    return new AnsibleInventory(file, variables, environment, open);
  }

  public Draft draft() {
    return draft;
  }

  public Optional<CaBundle> ca() {
    return Optional.ofNullable(ca);
  }

  private void generate() {
    set("auth-url", "auth_url");
    set("username", "username");
    setPassword();
    if (!set("domain-id", "domain_id")) {
      set("domain-name", "domain_name");
    }
    if (!set("tenant-id", "tenant_id")) {
      set("tenant-name", "tenant_name");
    }
    set("region", "region");
    boolean subnet = set("LoadBalancer.subnet-id", "lb_subnet_id");
    boolean floating = set("LoadBalancer.floating-network-id", "lb_floating_network_id");
    if ((subnet || floating) && !set("LoadBalancer.use-octavia", "use_octavia")) {
      draft.set("LoadBalancer.use-octavia", "true");
    }
    if (!set("BlockStorage.ignore-volume-az", "blockstorage_ignore_volume_az")) {
      draft.set("BlockStorage.ignore-volume-az", "false");
    }
    set("BlockStorage.bs-version", "blockstorage_version");
  }

  private void setPassword() {
    try {
      draft.set("password", value("password"));
    } catch (Failure untold) {
      String given = environment.getOrDefault("OS_PASSWORD", "");
      if (given.isEmpty()) {
        draft.unresolved("password", untold.getMessage() + "; OS_PASSWORD can stand in for it");
      } else {
        draft.set("password", given);
        notes.add(untold.getMessage() + "; OS_PASSWORD stands in for it");
      }
    }
  }

  /** Whether the variable has a value, even one that cannot be told. */
  private boolean set(String key, String suffix) {
    try {
      String value = value(suffix);
      draft.set(key, value);
      return !value.isEmpty();
    } catch (Failure untold) {
      draft.unresolved(key, untold.getMessage());
      return true;
    }
  }

  private void readCa(boolean generated) {
    try {
      String content = value("ca_file");
      String path = content;
      if (content.contains("-----BEGIN")) {
        path =
            Optional.of(templates.value(CA_PATH))
                .filter(own -> !own.isEmpty())
                .orElse(USUAL_CA_PATH);
        // An INI value is one line, so its line ends are written as \n.
        ca = new CaBundle(path, content.replace("\\n", "\n").strip() + "\n");
      }
      if (generated) {
        draft.set("ca-file", path);
      }
    } catch (Failure untold) {
      draft.unresolved("ca-file", untold.getMessage());
    }
  }

  /** The role wrote values bare, so people put double quotes within a value to protect it. */
  private String value(String suffix) {
    String value = templates.value(PREFIX + suffix);
    return value.startsWith("\"") && value.endsWith("\"")
        ? Gcfg.unquote(value).orElse(value)
        : value;
  }

  private static String variableOf(String key) {
    String suffix = key.replaceFirst("^(user|tenant)-domain", "domain").replace('-', '_');
    return SUFFIXES.contains(suffix) ? PREFIX + suffix : "--set Global." + key;
  }

  private static byte[] open(Path folder, String path) {
    File file = new File(path).isAbsolute() ? new File(path) : new File(folder.toFile(), path);
    if (!file.isFile()) {
      throw Failure.badInput(
          "the inventory names the file "
              + path
              + ", which does not exist; a relative path counts from the inventory's folder");
    }
    return UserFile.bytes(file.toPath());
  }

  /** The known groups or hosts that have a file or folder here. */
  private static List<String> owners(Path folder, Predicate<String> known) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(path -> path.getFileName().toString().replaceFirst("\\.(ya?ml|json)$", ""))
          .filter(known)
          .distinct()
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException error) {
      throw unreadable(folder, error);
    }
  }

  private static List<Path> varsFiles(Path folder, String owner) {
    if (!Files.isDirectory(folder.resolve(owner))) {
      return Stream.of("", ".yml", ".yaml", ".json")
          .map(suffix -> folder.resolve(owner + suffix))
          .filter(Files::isRegularFile)
          .limit(1)
          .toList();
    }
    try (Stream<Path> files = Files.walk(folder.resolve(owner))) {
      return files
          .filter(Files::isRegularFile)
          .filter(path -> path.getFileName().toString().matches("[^.]*[^.~]|[^.].*\\.(ya?ml|json)"))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException error) {
      throw unreadable(folder.resolve(owner), error);
    }
  }

  private static Failure unreadable(Path folder, Exception error) {
    return Failure.badInput(
        "cannot read " + folder + ": " + Failure.reason(error) + "; check its permissions", error);
  }
}
