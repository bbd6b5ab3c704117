package dev.nameplate.testbed.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import dev.nameplate.testbed.cloud.FakeCloud;
import dev.nameplate.testbed.metadata.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keystone and one Nova for each region, as far as an inventory uses them. */
public final class FakeOpenStack extends FakeCloud {
  public static final String REGION = "north";
  public static final String PASSWORD = "planted-secret#fake";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern NOVA = Pattern.compile("/([^/]+)/v2\\.1/(?:flavors|servers/(.+))");

  private final Map<String, TreeMap<String, ObjectNode>> regions = new LinkedHashMap<>();
  private final Set<String> unlisted = new HashSet<>();
  private final Set<String> tokens = new HashSet<>();
  private Duration tokenLife = Duration.ofHours(1);
  private int pageSize = 1000;
  private int newestMicroversion = 93;
  private JsonNode lastLogin;

  public FakeOpenStack() {
    super("application/json");
    regions.put(REGION, new TreeMap<>());
  }

  /** The keys of {@code [Global]}. The caller may change the map. */
  public Map<String, String> login() {
    return new HashMap<>(
        Map.of(
            "auth-url",
            url() + "/v3",
            "username",
            "nameplate",
            "password",
            PASSWORD,
            "tenant-name",
            "cluster",
            "domain-name",
            "Default",
            "region",
            REGION));
  }

  /** A private cloud.conf with {@link #login}. */
  public Path cloudConf() {
    return CloudConfs.write(login());
  }

  public ObjectNode add(String id, String name, String address) {
    return add(REGION, id, name, address);
  }

  /** Returns Nova's record of the server, which the caller may change. */
  public synchronized ObjectNode add(String region, String id, String name, String address) {
    ObjectNode server =
        JSON.createObjectNode()
            .put("id", id)
            .put("name", name)
            .put("status", "ACTIVE")
            .put("created", Instant.now().toString())
            .put("OS-EXT-AZ:availability_zone", "nova");
    server.putObject("metadata");
    server.putObject("flavor").put("original_name", "m1.small");
    server
        .putObject("addresses")
        .putArray("private")
        .addObject()
        .put("addr", address)
        .put("OS-EXT-IPS:type", "fixed");
    regions.computeIfAbsent(region, unused -> new TreeMap<>()).put(id, server);
    return server;
  }

  public synchronized void remove(String id) {
    regions.values().forEach(servers -> servers.remove(id));
  }

  /** Leaves a server out of lists, as Nova does when its cell is down. */
  public synchronized void unlist(String id) {
    unlisted.add(id);
  }

  public synchronized void pageSize(int servers) {
    pageSize = servers;
  }

  /** The N of 2.N. */
  public synchronized void newestMicroversion(int minor) {
    newestMicroversion = minor;
  }

  public synchronized void tokenLife(Duration life) {
    tokenLife = life;
  }

  public synchronized void revokeTokens() {
    tokens.clear();
  }

  /** The {@code auth} object of the last login. */
  public synchronized JsonNode lastLogin() {
    return lastLogin;
  }

  @Override
  protected Reply answer(HttpExchange exchange, String body) throws IOException {
    String path = exchange.getRequestURI().getPath();
    if (path.equals("/v3/auth/tokens")) {
      return logIn(exchange, JSON.readTree(body).path("auth"));
    }
    Matcher nova = NOVA.matcher(path);
    if (!nova.matches() || !regions.containsKey(nova.group(1))) {
      return reply(Call.LIST, 404, "{}");
    }
    String id = nova.group(2);
    Call call = id == null ? Call.FLAVORS : id.equals("detail") ? Call.LIST : Call.LOOKUP;
    if (!tokens.contains(exchange.getRequestHeaders().getFirst("X-Auth-Token"))) {
      return reply(call, 401, errorBody(401));
    }
    String asked = exchange.getRequestHeaders().getFirst("X-OpenStack-Nova-API-Version");
    int microversion = asked == null ? 1 : Integer.parseInt(asked.substring(2));
    if (microversion > newestMicroversion) {
      return reply(call, 406, errorBody(406));
    }
    TreeMap<String, ObjectNode> servers = regions.get(nova.group(1));
    ObjectNode json = JSON.createObjectNode();
    if (call == Call.FLAVORS) {
      ArrayNode flavors = json.putArray("flavors");
      flavors.addObject().put("id", "flavor-1").put("name", "m1.small");
      flavors.addObject().put("id", "flavor-2").put("name", "Large (GPU)");
    } else if (call == Call.LIST) {
      Map<String, String> query = form(exchange.getRequestURI().getRawQuery());
      List<ObjectNode> page =
          servers.tailMap(query.getOrDefault("marker", ""), false).values().stream()
              .filter(server -> !unlisted.contains(server.path("id").asText()))
              .limit(Math.min(pageSize, Integer.parseInt(query.getOrDefault("limit", "1000"))))
              .map(server -> view(server, microversion))
              .toList();
      json.putArray("servers").addAll(page);
      if (page.size() == pageSize) {
        json.putArray("servers_links")
            .addObject()
            .put("rel", "next")
            .put("href", url() + path + "?marker=" + page.get(pageSize - 1).path("id").asText());
      }
    } else if (servers.containsKey(id)) {
      json.set("server", view(servers.get(id), microversion));
    } else {
      json.putObject("itemNotFound")
          .put("code", 404)
          .put("message", "Instance " + id + " could not be found.");
      return reply(call, 404, json);
    }
    return reply(call, 200, json);
  }

  @Override
  protected String errorBody(int status) {
    return "{\"%s\": {\"code\": %d, \"message\": \"The request failed.\"}}"
        .formatted(status == 404 ? "itemNotFound" : "error", status);
  }

  private static ObjectNode view(ObjectNode server, int microversion) {
    ObjectNode view = server.deepCopy();
    if (microversion < 47) {
      view.putObject("flavor").put("id", "flavor-1");
    }
    return view;
  }

  private Reply logIn(HttpExchange exchange, JsonNode auth) {
    lastLogin = auth;
    JsonNode identity = auth.path("identity");
    if (Stream.of("/password/user/password", "/application_credential/secret", "/token/id")
        .noneMatch(secret -> identity.at(secret).asText().equals(PASSWORD))) {
      return reply(Call.LOGIN, 401, errorBody(401));
    }
    String id = "planted-secret-token-" + UUID.randomUUID();
    tokens.add(id);
    exchange.getResponseHeaders().set("X-Subject-Token", id);
    ObjectNode json = JSON.createObjectNode();
    Instant now = Instant.now();
    ObjectNode token =
        json.putObject("token")
            .put("issued_at", now.toString())
            .put("expires_at", now.plus(tokenLife).toString());
    token.putObject("project").put("id", "0123").put("name", "cluster");
    ArrayNode endpoints =
        token.putArray("catalog").addObject().put("type", "compute").putArray("endpoints");
    for (String region : regions.keySet()) {
      endpoints
          .addObject()
          .put("interface", "public")
          .put("region_id", region)
          .put("url", url() + "/" + region + "/v2.1");
    }
    return reply(Call.LOGIN, 201, json);
  }
}
