package dev.nameplate.cluster.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.nameplate.cluster.Resource;
import io.fabric8.kubernetes.client.Config;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DiscoveryTest {
  /**
   * A real server is in this state for some milliseconds of each start, too few to meet at will.
   */
  @Test
  void anApiIsNotAbsentWhileTheServerIsStillReadingItsCrds() throws IOException {
    AtomicInteger unknownPath = new AtomicInteger(ApiError.UNAVAILABLE);
    HttpServer starting =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    starting.createContext(
        "/",
        exchange -> {
          try (exchange) {
            boolean known = exchange.getRequestURI().getPath().equals("/apis");
            exchange.sendResponseHeaders(known ? 200 : unknownPath.get(), 0);
            exchange.getResponseBody().write("{}".getBytes(UTF_8));
          }
        });
    starting.start();
    Config config = Config.empty();
    config.setMasterUrl("http://127.0.0.1:" + starting.getAddress().getPort());
    config.setRequestRetryBackoffLimit(0);
    try (ApiServer server = new ApiServer(config)) {
      Source pools = Source.of(server, Resource.POOLS);

      assertThatThrownBy(() -> pools.list(count -> {})).hasMessageContaining("503");

      unknownPath.set(ApiError.NOT_FOUND);
      assertThat(pools.list(count -> {})).isEmpty();
    } finally {
      starting.stop(0);
    }
  }
}
