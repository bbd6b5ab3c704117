package dev.nameplate.cluster.api;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nameplate.cluster.read.ObjectReader;
import dev.nameplate.cluster.read.SlimTree;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;

/**
 * Requests to one API server. fabric8 does the login, TLS and proxy; the answers are parsed here,
 * because its models would hold every image and managed field of every Node.
 */
public final class ApiServer implements AutoCloseable {
  static final String JSON = "application/json";
  static final String METADATA_ONLY =
      "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1," + JSON;
  static final String METADATA_ONLY_LIST =
      "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1," + JSON;
  static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final JsonFactory PARSERS = new ObjectMapper().getFactory();
  private static final String WRITE_OPTIONS = "?fieldManager=nameplate&fieldValidation=Ignore";

  interface BodyReader<T> {
    T read(JsonParser parser) throws IOException;
  }

  private final KubernetesClient client;
  private final String base;
  private final Discovery discovery = new Discovery(this);

  public ApiServer(KubernetesClient client) {
    this.client = client;
    this.base = client.getMasterUrl().toString().replaceFirst("/+$", "");
  }

  /** For what fabric8 does whole, such as leader election. */
  public KubernetesClient client() {
    return client;
  }

  public String url() {
    return base;
  }

  /** The pod's namespace, or the context's. */
  public String namespace() {
    return Objects.requireNonNullElse(client.getNamespace(), "default");
  }

  /** The whole object at this path. */
  public JsonNode get(String path) {
    return get(path, JSON, PATIENCE, JsonParser::readValueAsTree);
  }

  /** Sends a JSON merge patch, and gives the object's new resourceVersion. */
  public CompletableFuture<String> patch(String path, JsonNode patch) {
    return write("PATCH", path, "application/merge-patch+json", patch)
        .thenApply(ObjectReader::version);
  }

  /** Gives the metadata of the new object. */
  public CompletableFuture<JsonNode> create(String collection, JsonNode object) {
    return write("POST", collection, JSON, object);
  }

  @Override
  public void close() {
    client.close();
  }

  Discovery discovery() {
    return discovery;
  }

  <T> T get(String path, String accept, Duration patience, BodyReader<T> reader) {
    try (BodyStream body = new BodyStream(patience)) {
      HttpResponse<AsyncBody> response =
          client
              .getHttpClient()
              .consumeBytes(request(path, accept).header("Accept-Encoding", "gzip").build(), body)
              .get();
      body.start(response.body());
      // The server compresses only large lists, which then cost far less to carry and decrypt.
      InputStream content =
          "gzip".equals(response.header("Content-Encoding"))
              ? new GZIPInputStream(body, 1 << 14)
              : body;
      if (!response.isSuccessful()) {
        throw refusal(response.code(), content.readAllBytes());
      }
      try (JsonParser parser = PARSERS.createParser(content)) {
        T result = reader.read(parser);
        parser.nextToken();
        return result;
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw ApiError.of(interrupted);
    } catch (JsonProcessingException garbled) {
      throw new ApiError(
          ApiError.UNREACHABLE, "its answer is cut short, or is not the Kubernetes API's", garbled);
    } catch (IOException | ExecutionException | KubernetesClientException error) {
      throw ApiError.of(error);
    }
  }

  private CompletableFuture<JsonNode> write(
      String method, String path, String type, JsonNode body) {
    return client
        .getHttpClient()
        .sendAsync(
            request(path + WRITE_OPTIONS, METADATA_ONLY)
                .method(method, type, body.toString())
                .build(),
            byte[].class)
        .orTimeout(2 * PATIENCE.toSeconds(), TimeUnit.SECONDS)
        .thenApply(
            response -> {
              if (!response.isSuccessful()) {
                throw refusal(response.code(), response.body());
              }
              return slim(response.body());
            });
  }

  private HttpRequest.Builder request(String path, String accept) {
    return client
        .getHttpClient()
        .newHttpRequestBuilder()
        .uri(base + path)
        .header("Accept", accept)
        .timeout(PATIENCE.toSeconds(), TimeUnit.SECONDS);
  }

  private static ApiError refusal(int code, byte[] body) {
    String fallback = "HTTP status " + code;
    try {
      return new ApiError(code, slim(body).path("message").asText(fallback), null);
    } catch (UncheckedIOException notAStatus) {
      return new ApiError(code, fallback, notAStatus);
    }
  }

  private static JsonNode slim(byte[] body) {
    try (JsonParser parser = PARSERS.createParser(body)) {
      parser.nextToken();
      return SlimTree.read(parser);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
