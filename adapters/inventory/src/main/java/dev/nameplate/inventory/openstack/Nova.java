package dev.nameplate.inventory.openstack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.inventory.CloudError;
import dev.nameplate.inventory.openstack.JsonClient.Reply;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The servers of one region. */
final class Nova {
  /** The first to give a flavor's name. From 2.69 on, a cell that is down gives partial records. */
  private static final Map<String, String> MICROVERSION =
      Map.of("X-OpenStack-Nova-API-Version", "2.47", "OpenStack-API-Version", "compute 2.47");

  private static final int MOST_PAGES = 10_000;

  private final Keystone keystone;
  private final Keystone.Endpoint endpoint;
  private Map<String, String> version = MICROVERSION;
  private @Nullable Map<String, String> flavorNames;

  Nova(Keystone keystone, Keystone.Endpoint endpoint) {
    this.keystone = keystone;
    this.endpoint = endpoint;
  }

  String region() {
    return endpoint.region();
  }

  void list(Consumer<JsonNode> each) {
    pages("/servers/detail", "servers", server -> each.accept(whole(server)));
  }

  /** Asks for one server, to see that listing is allowed. */
  void probe() {
    get("/servers/detail?limit=1").require("servers");
  }

  /** Empty only if Nova itself says that it has no such server. */
  Optional<JsonNode> find(String id) {
    Reply reply = get("/servers/" + id);
    // A proxy, or Nova on a path that it does not serve, answers 404 too.
    String message = reply.body().at("/itemNotFound/message").asText();
    if (reply.status() == 404 && (message.contains(id) || message.startsWith("Instance "))) {
      return Optional.empty();
    }
    JsonNode server = whole(reply.require("server"));
    if (!server.path("id").asText().equalsIgnoreCase(id)) {
      throw reply.malformed();
    }
    return Optional.of(server).filter(found -> !found.path("status").asText().equals("DELETED"));
  }

  /** As the cloud controller labels it: the flavor's name if that is a legal label, else its ID. */
  String instanceType(JsonNode server) {
    String id = server.at("/flavor/id").asText();
    String name = server.at("/flavor/original_name").asText();
    if (name.isEmpty() && !id.isEmpty()) {
      name = flavorNames().getOrDefault(id, id);
    }
    if (Labels.isValue(name)) {
      return name;
    }
    String illegal = name;
    return id.isEmpty()
        ? flavorNames().entrySet().stream()
            .filter(flavor -> flavor.getValue().equals(illegal))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse("")
        : id;
  }

  private Map<String, String> flavorNames() {
    if (flavorNames == null) {
      Map<String, String> names = new HashMap<>();
      try {
        pages(
            "/flavors",
            "flavors",
            flavor -> names.put(flavor.path("id").asText(), flavor.path("name").asText()));
      } catch (CloudError error) {
        // The cloud controller, too, falls back to the ID when it may not read flavors.
        if (error.status() != 403 && error.status() != 404) {
          throw error;
        }
      }
      flavorNames = names;
    }
    return flavorNames;
  }

  /** The link to the next page is only a sign: behind a proxy it often names the wrong host. */
  private void pages(String path, String field, Consumer<JsonNode> each) {
    Set<String> markers = new HashSet<>();
    String query = "";
    while (true) {
      Reply reply = get(path + query);
      JsonNode items = reply.require(field);
      if (!items.isArray()) {
        throw reply.malformed();
      }
      items.forEach(each);
      if (reply
          .body()
          .path(field + "_links")
          .valueStream()
          .noneMatch(link -> link.path("rel").asText().equals("next"))) {
        return;
      }
      String marker = items.path(items.size() - 1).path("id").asText();
      if (marker.isEmpty() || !markers.add(marker) || markers.size() > MOST_PAGES) {
        throw new CloudError(
            CloudError.Kind.MALFORMED, reply.service() + " sends pages that never end");
      }
      query = "?marker=" + URLEncoder.encode(marker, UTF_8);
    }
  }

  private JsonNode whole(JsonNode server) {
    if (!new ProviderId("openstack:///" + server.path("id").asText()).isWellFormed()
        || !server.has("name")) {
      throw new CloudError(
          CloudError.Kind.MALFORMED,
          "Nova in the region "
              + region()
              + " sent a partial record, as it does when a cell is down");
    }
    return server;
  }

  private Reply get(String path) {
    Reply reply = keystone.get("Nova", endpoint.url() + path, version);
    if (reply.status() == 406 && !version.isEmpty()) {
      version = Map.of();
      return get(path);
    }
    return reply;
  }
}
