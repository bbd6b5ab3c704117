package dev.nameplate.inventory.openstack;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.cloudconfig.EffectiveConfig;
import dev.nameplate.cloudconfig.source.ConfSource;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.inventory.Lookup;
import dev.nameplate.core.inventory.Wanted;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Scheme;
import dev.nameplate.inventory.CloudError;
import dev.nameplate.inventory.InstanceSource;
import dev.nameplate.process.Failure;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Nova's servers in every region that a cloud.conf declares. The catalog's other regions are asked
 * before a server counts as gone.
 */
public final class OpenStackSource implements InstanceSource {
  private record Login(Keystone keystone, List<String> regions) {}

  private final Path file;
  private final Map<String, String> environment;
  private EffectiveConfig config;
  private List<Login> logins;
  private List<Nova> declared = List.of();
  private List<Nova> undeclared = List.of();
  private boolean used;
  private boolean listed = true;

  public OpenStackSource(Path file, Map<String, String> environment) {
    this.file = file;
    this.environment = environment;
    this.config = read(file, environment);
    this.logins = logins(config, environment);
  }

  @Override
  public Scheme scheme() {
    return Scheme.OPENSTACK;
  }

  @Override
  public String scope() {
    return "the project "
        + logins.stream()
            .map(login -> login.keystone().project())
            .distinct()
            .collect(joining(", "));
  }

  @Override
  public String region() {
    return config.conf().text("Global", "region");
  }

  @Override
  public int lookupsPerPass() {
    return 100;
  }

  @Override
  public Optional<String> cannotDeny(Wanted wanted) {
    List<String> segments = wanted.id().segments();
    boolean asked =
        segments.size() < 2
            || Stream.concat(declared.stream(), undeclared.stream())
                .anyMatch(nova -> nova.region().equals(segments.get(0)));
    return asked
        ? Optional.empty()
        : Optional.of(
            "its providerID names the region "
                + segments.get(0)
                + ", which the catalog does not have");
  }

  @Override
  public void list(Set<String> wanted, Consumer<Instance> each) {
    if (used) {
      reload();
    }
    used = true;
    listed = false;
    findRegions();
    ServerAddresses addresses = new ServerAddresses(config.conf());
    Set<String> unseen = new HashSet<>(wanted);
    Consumer<Instance> seen = each.andThen(instance -> unseen.remove(instance.instanceId()));
    declared.forEach(nova -> nova.list(server -> seen.accept(instance(nova, server, addresses))));
    for (Nova nova : undeclared) {
      List<Instance> there = unseen.isEmpty() ? List.of() : listIfAble(nova, addresses);
      if (there.stream().anyMatch(instance -> unseen.contains(instance.instanceId()))) {
        there.forEach(seen);
      }
    }
    listed = true;
  }

  @Override
  public void lookUp(List<String> ids, BiConsumer<String, Lookup> answer) {
    Map<Nova, String> failing = new HashMap<>();
    ids.forEach(id -> answer.accept(id, lookUp(id, failing)));
  }

  /** Trouble in a region that nobody declared leaves only this answer open. */
  private Lookup lookUp(String id, Map<Nova, String> failing) {
    for (Nova nova : Stream.concat(declared.stream(), undeclared.stream()).toList()) {
      try {
        Optional<JsonNode> server = failing.containsKey(nova) ? Optional.empty() : nova.find(id);
        if (server.isPresent()) {
          return new Lookup.Present(
              instance(nova, server.get(), new ServerAddresses(config.conf())));
        }
      } catch (CloudError error) {
        if (declared.contains(nova)) {
          throw error;
        }
        failing.put(nova, "it may be in the region " + nova.region() + ": " + error.getMessage());
      }
    }
    return failing.values().stream()
        .sorted()
        .findFirst()
        .<Lookup>map(Lookup.Unknown::new)
        .orElseGet(Lookup.Absent::new);
  }

  private List<Instance> listIfAble(Nova nova, ServerAddresses addresses) {
    List<Instance> instances = new ArrayList<>();
    try {
      nova.list(server -> instances.add(instance(nova, server, addresses)));
      return instances;
    } catch (CloudError reportedByTheLookUps) {
      return List.of();
    }
  }

  private void findRegions() {
    Map<String, Nova> named = new LinkedHashMap<>();
    Map<String, Nova> others = new LinkedHashMap<>();
    for (Login login : logins) {
      Keystone keystone = login.keystone();
      // With no region set the cloud controller takes the first, and a Node may be in any.
      List<Keystone.Endpoint> all = keystone.computeEndpoints();
      List<Keystone.Endpoint> chosen =
          login.regions().isEmpty()
              ? Stream.concat(Stream.of(keystone.computeEndpoint("")), all.stream()).toList()
              : login.regions().stream().map(keystone::computeEndpoint).toList();
      chosen.forEach(
          endpoint ->
              named.putIfAbsent(
                  keystone.project() + " " + endpoint.url(), new Nova(keystone, endpoint)));
      all.forEach(
          endpoint ->
              others.putIfAbsent(
                  keystone.project() + " " + endpoint.url(), new Nova(keystone, endpoint)));
    }
    others.keySet().removeAll(named.keySet());
    declared = List.copyOf(named.values());
    undeclared = List.copyOf(others.values());
  }

  /** A mounted Secret changes under a running controller, and so may the CA or the catalog. */
  private void reload() {
    try {
      EffectiveConfig latest = read(file, environment);
      if (!listed || !latest.conf().equals(config.conf())) {
        logins = logins(latest, environment);
      }
      config = latest;
    } catch (Failure unusable) {
      throw new CloudError(CloudError.Kind.MALFORMED, unusable.getMessage());
    }
  }

  private static EffectiveConfig read(Path file, Map<String, String> environment) {
    EffectiveConfig config = new EffectiveConfig(ConfSource.read(file), environment);
    config.file().accepted();
    return config;
  }

  private static List<Login> logins(EffectiveConfig config, Map<String, String> environment) {
    return config.conf().globalsOrPlain().stream()
        .map(
            global ->
                new Login(Connection.open(config, global, environment), config.regions(global)))
        .toList();
  }

  private Instance instance(Nova nova, JsonNode server, ServerAddresses addresses) {
    String id = server.path("id").asText().toLowerCase(Locale.ROOT);
    Map<String, String> metadata = new HashMap<>();
    server.path("metadata").forEachEntry((key, value) -> metadata.put(key, value.asText()));
    // The cloud controller labels a Node with the region that it was configured with.
    String region =
        logins.stream().allMatch(login -> login.regions().isEmpty()) ? "" : nova.region();
    boolean regional = "true".equals(environment.get("OS_CCM_REGIONAL"));
    return new Instance(
        id,
        new ProviderId("openstack://" + (regional ? region : "") + "/" + id),
        server.path("name").asText(""),
        addresses.of(server),
        server.path("OS-EXT-AZ:availability_zone").asText(""),
        region,
        nova.instanceType(server),
        Map.copyOf(metadata),
        created(server));
  }

  /** A server of unknown age counts as old, which admits no new Node. */
  private static Instant created(JsonNode server) {
    try {
      return Instant.parse(server.path("created").asText());
    } catch (DateTimeParseException unknown) {
      return Instant.EPOCH;
    }
  }
}
