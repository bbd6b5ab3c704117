package dev.nameplate.e2e.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.nameplate.testbed.TestCluster;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Makes and reads objects on a real API server, from fragments of YAML that are merged. */
public final class Api {
  private static final ObjectMapper YAML = new YAMLMapper();
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The API server said no. */
  public static final class Refused extends RuntimeException {
    public final int code;

    Refused(int code, String message) {
      super(code + ": " + message);
      this.code = code;
    }
  }

  private final KubernetesClient client;

  public Api(KubernetesClient client) {
    this.client = client;
  }

  /** As the administrator, with the namespace that Machines live in. */
  public static Api of(TestCluster cluster) {
    Api api = new Api(cluster.client());
    if (cluster.client().raw("/api/v1/namespaces/" + Type.MACHINE_API) == null) {
      api.send("POST", "/api/v1/namespaces", merged("metadata: {name: " + Type.MACHINE_API + "}"));
    }
    return api;
  }

  public Item node(String name, String... parts) {
    return create(Type.NODE, name, parts);
  }

  public Item machine(String name, String... parts) {
    return create(Type.MACHINE, name, parts);
  }

  public Item policy(String name, String... parts) {
    return create(Type.POLICY, name, parts);
  }

  public Item create(Type type, String name, String... parts) {
    ObjectNode object =
        merged(Stream.concat(Stream.of(type.least), Stream.of(parts)).toArray(String[]::new));
    object
        .put("apiVersion", type.apiVersion)
        .put("kind", type.kind)
        .withObject("/metadata")
        .put("name", name);
    send("POST", type.collection(), object);
    Item item = item(type, name);
    // Only a Node can be created with its status.
    if (type != Type.NODE && object.has("status")) {
      send("PATCH", item.path() + "/status", object.retain("status"));
    }
    return item;
  }

  public Item item(Type type, String name) {
    return new Item(this, type, name);
  }

  public List<JsonNode> list(Type type) {
    return get(type.collection()).path("items").valueStream().toList();
  }

  public JsonNode get(String path) {
    return send("GET", path, null);
  }

  public JsonNode send(String method, String path, JsonNode body) {
    HttpRequest.Builder request =
        client
            .getHttpClient()
            .newHttpRequestBuilder()
            .uri(client.getMasterUrl() + path.substring(1))
            .timeout(1, TimeUnit.MINUTES);
    if (!method.equals("GET")) {
      request.method(
          method,
          method.equals("PATCH") ? "application/merge-patch+json" : "application/json",
          body == null ? "{}" : body.toString());
    }
    HttpResponse<byte[]> response =
        client.getHttpClient().sendAsync(request.build(), byte[].class).join();
    if (!response.isSuccessful()) {
      throw new Refused(response.code(), new String(response.body(), UTF_8));
    }
    try {
      return JSON.readTree(response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Maps are merged, and lists are joined. */
  public static ObjectNode merged(String... parts) {
    ObjectNode object = JSON.createObjectNode();
    try {
      for (String part : parts) {
        YAML.readerForUpdating(object).readValue(part);
      }
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
    return object;
  }
}
