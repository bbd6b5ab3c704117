package dev.nameplate.inventory.openstack;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cloudconfig.Credentials;
import dev.nameplate.cloudconfig.Credentials.Method;
import dev.nameplate.cloudconfig.Credentials.Reference;
import dev.nameplate.inventory.CloudError;
import dev.nameplate.inventory.openstack.JsonClient.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A login to Keystone v3, renewed as it runs out or is revoked. */
final class Keystone {
  private static final String SERVICE = "Keystone";

  /** A compute endpoint of the catalog. */
  record Endpoint(String region, String url) {}

  private final JsonClient client;
  private final Credentials credentials;
  private final String url;
  private String token = "";
  private JsonNode details = JsonNodeFactory.instance.missingNode();
  private Instant renewAt = Instant.MIN;

  Keystone(JsonClient client, Credentials credentials) {
    this.client = client;
    this.credentials = credentials;
    this.url = credentials.get("auth-url").replaceFirst("(/v3(\\.[0-9]+)?)?/*$", "") + "/v3";
  }

  Credentials credentials() {
    return credentials;
  }

  /** The name of the project that the last login was for. */
  String project() {
    return details.at("/project/name").asText();
  }

  String endpointType() {
    return credentials.has("os-endpoint-type") ? credentials.get("os-endpoint-type") : "public";
  }

  /** The first endpoint of each region, in the catalog's order. */
  List<Endpoint> computeEndpoints() {
    logInIfDue();
    Map<String, Endpoint> endpoints = new LinkedHashMap<>();
    for (JsonNode service : details.path("catalog")) {
      for (JsonNode endpoint : service.path("endpoints")) {
        if (service.path("type").asText().equals("compute")
            && endpoint.path("interface").asText().equals(endpointType())) {
          String region = endpoint.path("region_id").asText(endpoint.path("region").asText(""));
          endpoints.putIfAbsent(
              region, new Endpoint(region, endpoint.path("url").asText().replaceFirst("/+$", "")));
        }
      }
    }
    return List.copyOf(endpoints.values());
  }

  /** The endpoint of a region; of any region, if none is named. */
  Endpoint computeEndpoint(String region) {
    List<Endpoint> endpoints = computeEndpoints();
    Optional<Endpoint> found =
        endpoints.stream()
            .filter(endpoint -> region.isEmpty() || endpoint.region().equals(region))
            .findFirst();
    if (found.isPresent()) {
      return found.get();
    }
    throw new CloudError(
        CloudError.Kind.MALFORMED,
        "the catalog has no "
            + endpointType()
            + " compute endpoint"
            + (endpoints.isEmpty()
                ? ""
                : " in the region "
                    + region
                    + ", only in "
                    + endpoints.stream().map(Endpoint::region).collect(joining(", "))));
  }

  /** A request to a service of the catalog. */
  Reply get(String service, String target, Map<String, String> headers) {
    boolean fresh = logInIfDue();
    Reply reply = client.get(service, target, withToken(headers, token));
    if (reply.status() == 401 && !fresh) {
      logIn();
      return client.get(service, target, withToken(headers, token));
    }
    return reply;
  }

  void logIn() {
    renewAt = Instant.MIN;
    ObjectNode request = identity();
    if (credentials.method() != Method.APPLICATION_CREDENTIAL) {
      request.withObjectProperty("auth").set("scope", scope());
    }
    Instant sent = Instant.now();
    Reply reply = client.post(SERVICE, url + "/auth/tokens", request);
    details = reply.require("token");
    token = tokenOf(reply);
    try {
      // The token's life, and not its end, since Keystone's clock may differ from ours.
      Duration life =
          Duration.between(
              Instant.parse(details.path("issued_at").asText()),
              Instant.parse(details.path("expires_at").asText()));
      renewAt = sent.plus(life.multipliedBy(4).dividedBy(5));
    } catch (DateTimeParseException unstated) {
      renewAt = Instant.MAX;
    }
  }

  /** Logs in to no project, which tests the user and password alone. Returns that token. */
  String logInUnscoped() {
    ObjectNode request = identity();
    request.withObjectProperty("auth").put("scope", "unscoped");
    Reply reply = client.post(SERVICE, url + "/auth/tokens", request);
    reply.require("token");
    return tokenOf(reply);
  }

  /** The names of the projects that the user has a role in. */
  List<String> projects(String unscopedToken) {
    return client
        .get(SERVICE, url + "/auth/projects", withToken(Map.of(), unscopedToken))
        .body()
        .path("projects")
        .valueStream()
        .map(project -> project.path("name").asText())
        .sorted()
        .toList();
  }

  /** Whether an Identity v3 service answers at the address. */
  boolean isThere() {
    try {
      return client
          .get(SERVICE, url + "/", Map.of())
          .body()
          .at("/version/id")
          .asText()
          .startsWith("v3");
    } catch (CloudError error) {
      return false;
    }
  }

  private boolean logInIfDue() {
    boolean due = !Instant.now().isBefore(renewAt);
    if (due) {
      logIn();
    }
    return due;
  }

  private static String tokenOf(Reply reply) {
    return reply
        .headers()
        .firstValue("X-Subject-Token")
        .filter(value -> value.matches("[!-~]+"))
        .orElseThrow(reply::malformed);
  }

  private static Map<String, String> withToken(Map<String, String> headers, String token) {
    Map<String, String> all = new HashMap<>(headers);
    all.put("X-Auth-Token", token);
    return all;
  }

  private ObjectNode identity() {
    ObjectNode request = JsonNodeFactory.instance.objectNode();
    ObjectNode identity = request.putObject("auth").putObject("identity");
    String method = credentials.method().name().toLowerCase(Locale.ROOT);
    identity.putArray("methods").add(method);
    ObjectNode proof = identity.putObject(method);
    switch (credentials.method()) {
      case TOKEN -> proof.put("id", credentials.get("token"));
      case PASSWORD -> proof.set("user", user().put("password", credentials.password()));
      case APPLICATION_CREDENTIAL, NONE -> {
        proof.put("secret", credentials.get("application-credential-secret"));
        if (credentials.has("application-credential-id")) {
          proof.put("id", credentials.get("application-credential-id"));
        } else {
          proof.put("name", credentials.get("application-credential-name")).set("user", user());
        }
      }
    }
    return request;
  }

  private ObjectNode scope() {
    ObjectNode scope = JsonNodeFactory.instance.objectNode();
    if (credentials.has("trust-id")) {
      scope.putObject("OS-TRUST:trust").put("id", credentials.get("trust-id"));
    } else {
      scope.set("project", within(credentials.project(), credentials.projectDomain()));
    }
    return scope;
  }

  private ObjectNode user() {
    return within(credentials.user(), credentials.userDomain());
  }

  /** A name is unique only within its domain. */
  private static ObjectNode within(Reference reference, Reference domain) {
    ObjectNode json = json(reference);
    return reference.id().isEmpty() ? json.set("domain", json(domain)) : json;
  }

  private static ObjectNode json(Reference reference) {
    return JsonNodeFactory.instance
        .objectNode()
        .put(reference.id().isEmpty() ? "name" : "id", reference.toString());
  }
}
