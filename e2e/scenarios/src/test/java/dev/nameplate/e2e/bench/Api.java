package dev.nameplate.e2e.bench;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.testbed.Scratch;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Bare requests to an API server, which leave as much CPU as can be to what is measured. */
final class Api {
  static final String WHOLE = "application/json";
  static final String METADATA = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1";
  static final ObjectMapper JSON = new ObjectMapper();
  private static final int AT_A_TIME = 16;

  private final String server;
  private final HttpClient http;

  Api(Path kubeconfig) {
    Config config = Config.fromKubeconfig(Scratch.read(kubeconfig));
    server = config.getMasterUrl().replaceFirst("/$", "");
    try {
      http =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .sslContext(
                  SSLUtils.sslContext(SSLUtils.keyManagers(config), SSLUtils.trustManagers(config)))
              .build();
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls the work with 0 to {@code count - 1}, sixteen at a time. */
  static void each(int count, IntConsumer work) {
    ExecutorService threads = Executors.newFixedThreadPool(AT_A_TIME);
    try {
      IntStream.range(0, count)
          .mapToObj(i -> CompletableFuture.runAsync(() -> work.accept(i), threads))
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      threads.shutdownNow();
    }
  }

  /** Returns the new object's UID. */
  String create(String collection, JsonNode object) {
    return parse(write("POST", collection, WHOLE, object.toString())).at("/metadata/uid").asText();
  }

  void patch(String path, String mergePatch) {
    write("PATCH", path, "application/merge-patch+json", mergePatch);
  }

  void strategicPatch(String path, String patch) {
    write("PATCH", path, "application/strategic-merge-patch+json", patch);
  }

  /** The version from which a watch sees only what is yet to come. */
  String version(String collection) {
    HttpRequest request = request(collection + "?limit=1", WHOLE).build();
    return parse(send(request, HttpResponse.BodyHandlers.ofString()))
        .at("/metadata/resourceVersion")
        .asText();
  }

  /** One event a line. */
  Stream<String> watch(String collection, String version, String accept) {
    return send(
        request(collection + "?watch=true&resourceVersion=" + version, accept).build(),
        HttpResponse.BodyHandlers.ofLines());
  }

  static ObjectNode parse(String json) {
    try {
      return (ObjectNode) JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String write(String method, String path, String type, String body) {
    return send(
        request(path + "?fieldValidation=Ignore", METADATA)
            .header("Content-Type", type)
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private HttpRequest.Builder request(String path, String accept) {
    return HttpRequest.newBuilder(URI.create(server + path)).header("Accept", accept);
  }

  private <T> T send(HttpRequest request, HttpResponse.BodyHandler<T> body) {
    try {
      HttpResponse<T> response = http.send(request, body);
      if (response.statusCode() >= 300) {
        throw new IllegalStateException(response + ": " + response.body());
      }
      return response.body();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
