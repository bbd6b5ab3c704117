package dev.nameplate.agent.settings;

import dev.nameplate.core.identity.NodeIps;
import dev.nameplate.core.identity.NodeNames;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.identity.Wishes;
import dev.nameplate.metadata.host.Host;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.common.MapBackedConfigSource;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The settings of one run, each from its flag, else its variable, else the config file. */
public final class Settings {
  private static final String DEFAULT_FILE = "/etc/nameplate/agent.yaml";
  private static final int FLAG = 3;
  private static final int VARIABLE = 2;
  private static final int FILE = 1;

  private final SmallRyeConfig config;
  private final ConfigFile file;

  /** No interceptors, so that {@code ${...}} in a value stays text. */
  private Settings(Map<Setting, String> typed, Invocation invocation, ConfigFile file) {
    Map<Setting, String> variables = new EnumMap<>(Setting.class);
    Setting.OF_APPLY.forEach(
        setting ->
            invocation
                .variable(setting.variable())
                .ifPresent(value -> variables.put(setting, value)));
    this.file = file;
    this.config =
        new SmallRyeConfigBuilder()
            .withSources(
                new Layer(typed, FLAG),
                new Layer(variables, VARIABLE),
                new Layer(file.values(), FILE))
            .build();
  }

  /** Flags and variables alone, which is enough to find the machine. */
  public static Settings withoutFile(Map<Setting, String> typed, Invocation invocation) {
    return new Settings(typed, invocation, ConfigFile.absent(Path.of(DEFAULT_FILE)));
  }

  public static Settings load(Map<Setting, String> typed, Invocation invocation) {
    Settings first = withoutFile(typed, invocation);
    return first
        .path(Setting.CONFIG)
        .or(() -> Optional.of(first.host().path(DEFAULT_FILE)).filter(Files::exists))
        .map(path -> new Settings(typed, invocation, ConfigFile.read(path)))
        .orElse(first);
  }

  public Host host() {
    Path root = path(Setting.ROOT).orElse(Path.of("/"));
    if (!Files.isDirectory(root)) {
      throw Failure.badInput("the root " + root + " is not a folder; check --root");
    }
    return new Host(root.toAbsolutePath().normalize());
  }

  public Optional<Sourced<String>> text(Setting setting) {
    ConfigValue found = config.getConfigValue(setting.key());
    if (found.getValue() == null) {
      return Optional.empty();
    }
    String source =
        switch (found.getConfigSourceOrdinal()) {
          case FLAG -> setting.flag();
          case VARIABLE -> setting.variable();
          default -> setting.key() + " in " + file;
        };
    // An unset shell variable must not quietly become a discovered name, or the real root.
    if (found.getValue().isBlank()) {
      throw Failure.badInput(source + " is empty; give it a value, or leave it out");
    }
    return Optional.of(
        new Sourced<>(setting.isPath() ? found.getValue() : found.getValue().strip(), source));
  }

  /**
   * The reader refuses a value with an {@link IllegalArgumentException} that says what to write.
   */
  public <T> Optional<Sourced<T>> read(Setting setting, Function<String, T> reader) {
    return text(setting)
        .map(
            text -> {
              try {
                return text.with(reader.apply(text.value()));
              } catch (InvalidPathException illegal) {
                throw Failure.badInput(text.source() + " is not a path; correct it");
              } catch (IllegalArgumentException illegal) {
                throw Failure.badInput(text.source() + ": " + illegal.getMessage());
              }
            });
  }

  public <T> Optional<T> value(Setting setting, Function<String, T> reader) {
    return read(setting, reader).map(Sourced::value);
  }

  public Optional<Path> path(Setting setting) {
    return value(setting, Path::of);
  }

  public <E extends Enum<E>> Optional<E> choice(Setting setting, E[] choices) {
    return value(setting, text -> Values.choice(text, List.of(choices)));
  }

  public boolean isOn(Setting setting) {
    return value(setting, Values::truth).orElse(false);
  }

  public Wishes wishes() {
    List<String> networks = value(Setting.NODE_IP_CIDR, Values::networks).orElse(List.of());
    List<String> excluded = value(Setting.NODE_IP_EXCLUDE, Values::networks).orElse(List.of());
    if (networks.isEmpty() && !excluded.isEmpty()) {
      throw Failure.badInput(
          "--node-ip-exclude needs a network to pick from; give --node-ip-cidr too");
    }
    return new Wishes(
        read(Setting.NODE_NAME, NodeNames::explicit).orElse(null),
        choice(Setting.NAME_FROM, Wishes.NameFrom.values()).orElse(null),
        choice(Setting.PROVIDER_ID, Wishes.IdPolicy.values()).orElse(Wishes.IdPolicy.AUTO),
        new NodeIps(networks, excluded),
        value(Setting.NODE_LABEL, Values::labels).orElse(Map.of()),
        isOn(Setting.STARTUP_TAINT),
        isOn(Setting.EXTERNAL_CLOUD_PROVIDER));
  }

  /** The keys under {@code cloud-config} in the config file, as {@code Section.key} and value. */
  public List<Map.Entry<String, String>> cloudConfig() {
    return List.copyOf(file.cloudConfig());
  }

  public Path configFile() {
    return file.path();
  }

  @SuppressWarnings("serial")
  private static final class Layer extends MapBackedConfigSource {
    Layer(Map<Setting, String> values, int rank) {
      super(
          "layer " + rank,
          values.entrySet().stream()
              .collect(Collectors.toMap(entry -> entry.getKey().key(), Map.Entry::getValue)),
          rank);
    }
  }
}
