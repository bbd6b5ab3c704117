package dev.nameplate.cluster.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.nameplate.cluster.read.ObjectReader;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Requests to one API server. fabric8 does the login, TLS and proxy; the answers are parsed here,
 * because its models would hold every image and managed field of every Node.
 */
public final class ApiServer implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(30);
  static final Duration WATCH_TIME = Duration.ofMinutes(5);
  static final Duration WATCH_PATIENCE = WATCH_TIME.plus(PATIENCE);

  private static final ObjectMapper TREES =
      new ObjectMapper().disable(JsonParser.Feature.AUTO_CLOSE_SOURCE);
  private static final String WRITE_OPTIONS = "?fieldManager=nameplate&fieldValidation=Ignore";
  private static final String WRITE_ANSWER = Encoding.accepting(true, "PartialObjectMetadata");

  interface BodyReader<T> {
    T read(Encoding encoding, InputStream body) throws IOException;
  }

  private final Config config;
  private final String base;
  private final Connections connections = new Connections();
  private final HttpClient reads;

  private @Nullable HttpClient writes;

  private final Discovery discovery = new Discovery(this);

  ApiServer(Config config) throws MalformedURLException {
    this.config = config;
    this.base = URI.create(config.getMasterUrl()).toURL().toString().replaceFirst("/+$", "");
    this.reads = connections.client(config, WATCH_PATIENCE);
  }

  /** For what fabric8 does whole, such as leader election. */
  public KubernetesClient client() {
    return new PlainClient(writes(), config);
  }

  public String url() {
    return base;
  }

  /** The pod's namespace, or the context's. */
  public String namespace() {
    return requireNonNullElse(config.getNamespace(), "default");
  }

  /** The whole object at this path. */
  public JsonNode get(String path) {
    return get(path, Encoding.JSON, PATIENCE, (encoding, body) -> TREES.readTree(body));
  }

  /** Sends a JSON merge patch, and gives the object's new resourceVersion. */
  public CompletableFuture<String> patch(String path, JsonNode patch) {
    return write("PATCH", path, "application/merge-patch+json", patch)
        .thenApply(ObjectReader::version);
  }

  /** Gives the new object's UID and resourceVersion, in its metadata. */
  public CompletableFuture<JsonNode> create(String collection, JsonNode object) {
    return write("POST", collection, Encoding.JSON, object);
  }

  @Override
  public void close() {
    connections.close();
  }

  Discovery discovery() {
    return discovery;
  }

  <T> T get(String path, String accept, Duration patience, BodyReader<T> reader) {
    HttpRequest request =
        request(path, accept)
            .header("Accept-Encoding", "gzip")
            .timeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
            .build();
    try (BodyStream body = new BodyStream(patience)) {
      HttpResponse<AsyncBody> response = reads.consumeBytes(request, body).get();
      body.start(response.body());
      // The server compresses only large lists, which then cost far less to carry and decrypt.
      InputStream content =
          "gzip".equals(response.header("Content-Encoding"))
              ? new GZIPInputStream(body, 1 << 14)
              : body;
      if (!response.isSuccessful()) {
        throw refusal(response, content.readAllBytes());
      }
      T result = reader.read(encoding(response), content);
      // The first checks gzip's sum; the second leaves the connection open for the next request.
      content.transferTo(OutputStream.nullOutputStream());
      body.transferTo(OutputStream.nullOutputStream());
      return result;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw ApiError.of(interrupted);
    } catch (JsonProcessingException | InvalidProtocolBufferException garbled) {
      throw new ApiError(
          ApiError.UNREACHABLE, "its answer is cut short, or is not the Kubernetes API's", garbled);
    } catch (IOException | ExecutionException | KubernetesClientException error) {
      throw ApiError.of(error);
    }
  }

  private CompletableFuture<JsonNode> write(
      String method, String path, String type, JsonNode body) {
    HttpRequest request =
        request(path + WRITE_OPTIONS, WRITE_ANSWER).method(method, type, body.toString()).build();
    return connections
        .within(PATIENCE.multipliedBy(2), writes().sendAsync(request, byte[].class))
        .thenApply(
            response -> {
              if (!response.isSuccessful()) {
                throw refusal(response, response.body());
              }
              try {
                return encoding(response).written(response.body());
              } catch (IOException garbled) {
                throw new UncheckedIOException(garbled);
              }
            });
  }

  /**
   * Its connections time out by themselves, since fabric8's time-out throws twice in each request.
   */
  private synchronized HttpClient writes() {
    if (writes == null) {
      writes = connections.client(config, PATIENCE);
    }
    return writes;
  }

  private HttpRequest.Builder request(String path, String accept) {
    return reads.newHttpRequestBuilder().uri(base + path).header("Accept", accept);
  }

  private static Encoding encoding(HttpResponse<?> response) {
    return Encoding.of(response.header("Content-Type"));
  }

  private static ApiError refusal(HttpResponse<?> response, byte[] body) {
    int code = response.code();
    String fallback = "HTTP status " + code;
    try {
      return new ApiError(
          code, encoding(response).status(body).path("message").asText(fallback), null);
    } catch (IOException notAStatus) {
      return new ApiError(code, fallback, notAStatus);
    }
  }
}
