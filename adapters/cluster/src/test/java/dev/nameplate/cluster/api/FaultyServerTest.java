package dev.nameplate.cluster.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.nameplate.cluster.Resource;
import io.fabric8.kubernetes.client.Config;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Answers that a real API server, or a proxy before it, cannot be made to give at will. */
class FaultyServerTest {
  private HttpServer http;
  private ApiServer server;

  @BeforeEach
  void start() throws IOException {
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.start();
    Config config = Config.empty();
    config.setMasterUrl("http://127.0.0.1:" + http.getAddress().getPort());
    config.setRequestRetryBackoffLimit(0);
    server = new ApiServer(config);
  }

  @AfterEach
  void stop() {
    server.close();
    http.stop(0);
  }

  @Test
  void anApiIsNotAbsentWhileTheServerIsStillReadingItsCrds() {
    AtomicInteger unknownPath = new AtomicInteger(ApiError.UNAVAILABLE);
    http.createContext("/apis", exchange -> answer(exchange, 200, "{}".getBytes(UTF_8)));
    http.createContext("/apis/", exchange -> answer(exchange, unknownPath.get(), new byte[0]));
    Source pools = Source.of(server, Resource.POOLS);

    assertThatThrownBy(() -> pools.list(page -> {})).hasMessageContaining("503");

    unknownPath.set(ApiError.NOT_FOUND);
    assertThat(pools.list(page -> {})).isEmpty();
  }

  @Test
  void aListWithAWrongChecksumIsRefused() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write("{\"metadata\": {}, \"items\": []}".getBytes(UTF_8));
    }
    byte[] body = packed.toByteArray();
    http.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().set("Content-Encoding", "gzip");
          answer(exchange, 200, body);
        });
    Source nodes = Source.of(server, Resource.NODES);
    assertThat(nodes.list(page -> {})).isPresent();

    body[body.length - 8] ^= 1;

    assertThatThrownBy(() -> nodes.list(page -> {})).hasMessageContaining("GZIP");
  }

  private static void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body);
    }
  }
}
