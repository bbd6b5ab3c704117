package dev.nameplate.testbed.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A cloud's API on 127.0.0.1 that counts its calls and fails as it is told to. */
public abstract class FakeCloud implements AutoCloseable {
  /** The kinds of request. */
  public enum Call {
    LOGIN,
    FLAVORS,
    LIST,
    LOOKUP
  }

  /** What a healthy cloud answers. */
  protected record Reply(Call call, int status, String body) {}

  private record Script(Fault fault, int from, long until) {}

  static {
    // Otherwise each reply waits 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Map<Call, Integer> calls = new EnumMap<>(Call.class);
  private final Map<Call, Script> scripts = new EnumMap<>(Call.class);
  private final String contentType;

  protected FakeCloud(String contentType) {
    this.contentType = contentType;
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public synchronized int calls(Call call) {
    return calls.getOrDefault(call, 0);
  }

  public synchronized int calls() {
    return calls.values().stream().mapToInt(count -> count).sum();
  }

  /** From now until {@link #heal}. */
  public void fail(Call call, Fault fault) {
    fail(call, fault, 0, Integer.MAX_VALUE);
  }

  /** Lets {@code after} more calls through, then fails {@code times} of them. */
  public synchronized void fail(Call call, Fault fault, int after, int times) {
    int from = calls(call) + after;
    scripts.put(call, new Script(fault, from, (long) from + times));
  }

  public synchronized void heal() {
    scripts.clear();
  }

  @Override
  public void close() {
    closed.countDown();
    server.stop(0);
    threads.shutdown();
  }

  /** Runs under this fake's lock. */
  protected abstract Reply answer(HttpExchange exchange, String body) throws IOException;

  protected abstract String errorBody(int status);

  protected static Reply reply(Call call, int status, Object body) {
    return new Reply(call, status, body.toString());
  }

  protected static Map<String, String> form(String encoded) {
    Map<String, String> fields = new HashMap<>();
    for (String field : Objects.requireNonNullElse(encoded, "").split("&", -1)) {
      String[] parts = field.split("=", 2);
      fields.put(
          URLDecoder.decode(parts[0], UTF_8),
          parts.length < 2 ? "" : URLDecoder.decode(parts[1], UTF_8));
    }
    return fields;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Reply reply;
      Fault fault;
      synchronized (this) {
        reply = answer(exchange, request);
        int number = calls.merge(reply.call(), 1, Integer::sum) - 1;
        Script script = scripts.get(reply.call());
        fault =
            script != null && number >= script.from() && number < script.until()
                ? script.fault()
                : null;
      }
      send(exchange, reply, fault);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void send(HttpExchange exchange, Reply reply, Fault fault)
      throws IOException, InterruptedException {
    int status = reply.status();
    String body = reply.body();
    exchange.getResponseHeaders().set("Content-Type", contentType);
    if (fault instanceof Fault.Hang) {
      closed.await();
      return;
    } else if (fault instanceof Fault.Status error) {
      status = error.code();
      body = errorBody(status);
    } else if (fault instanceof Fault.Throttled throttled) {
      status = 429;
      body = errorBody(status);
      exchange.getResponseHeaders().set("Retry-After", Integer.toString(throttled.seconds()));
    } else if (fault instanceof Fault.ProxyPage page) {
      status = page.code();
      body = "<html><body>Nothing here</body></html>";
      exchange.getResponseHeaders().set("Content-Type", "text/html");
    } else if (fault instanceof Fault.Truncated) {
      body = body.substring(0, body.length() / 2);
    }
    byte[] bytes = body.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length);
    exchange
        .getResponseBody()
        .write(bytes, 0, fault instanceof Fault.Cut ? bytes.length / 2 : bytes.length);
    exchange.getResponseBody().flush();
    if (fault instanceof Fault.Cut) {
      // The server drops the connection of a handler that throws.
      throw new IOException("cut on purpose");
    }
  }
}
