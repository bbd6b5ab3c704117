package dev.nameplate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.nameplate.testbed.Scratch;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;

/**
 * Passes requests on to the real API server, and lets a test act just before and after each write.
 */
public final class WriteGate implements AutoCloseable {
  /** Told each moment in turn: 0 is before the first write, 1 after it, and so on. */
  public interface Moments {
    /** False drops the connection there. */
    boolean pass(int moment);
  }

  private final LiveFixture live;
  private final Moments moments;
  private final HttpServer server;
  private int next;

  public WriteGate(LiveFixture live, Moments moments) throws IOException {
    this.live = live;
    this.moments = moments;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::forward);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public Path kubeconfig() {
    return Scratch.write(
        live.folder.resolve("gate-" + server.getAddress().getPort()),
        """
        current-context: gate
        clusters: [{name: gate, cluster: {server: "%s"}}]
        contexts: [{name: gate, context: {cluster: gate}}]
        """
            .formatted(url()));
  }

  private void forward(HttpExchange exchange) throws IOException {
    try (exchange) {
      boolean writes = !exchange.getRequestMethod().equals("GET");
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      if (writes && !moments.pass(next++)) {
        throw new IOException("dropped before the write");
      }
      HttpResponse<String> answer =
          live.send(
              exchange.getRequestMethod(),
              exchange.getRequestURI().toString().replaceFirst("^http://[^/]+", ""),
              exchange.getRequestHeaders().getFirst("Content-Type"),
              body);
      if (writes && !moments.pass(next++)) {
        throw new IOException("dropped after the write");
      }
      byte[] bytes = answer.body().getBytes(UTF_8);
      exchange.getResponseHeaders().set("Connection", "close");
      exchange.sendResponseHeaders(answer.code(), bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
