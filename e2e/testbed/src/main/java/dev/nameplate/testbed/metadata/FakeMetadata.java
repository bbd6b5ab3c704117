package dev.nameplate.testbed.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * A metadata service on loopback. It can answer as each platform's does, with that platform's
 * demands for headers and tokens, and can be scripted to fail.
 */
public final class FakeMetadata implements AutoCloseable {
  public static final String OPENSTACK_DOCUMENT = "/openstack/latest/meta_data.json";
  public static final String AWS_TOKEN = "/latest/api/token";
  public static final String AWS_DOCUMENT = "/latest/dynamic/instance-identity/document";
  public static final String TOKEN = "fake-imds-token";

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, Reply> replies = new ConcurrentHashMap<>();
  private final Map<String, Queue<Reply>> scripts = new ConcurrentHashMap<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private volatile Reply outage;

  private FakeMetadata(InetAddress address, int port) throws IOException {
    // Otherwise each answer's body waits for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(address, port), 0);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  public static FakeMetadata start() {
    return startOn(InetAddress.getLoopbackAddress());
  }

  public static FakeMetadata startOn(InetAddress loopback) {
    return startOn(loopback, 0);
  }

  public static FakeMetadata startOn(InetAddress loopback, int port) {
    try {
      return new FakeMetadata(loopback, port);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** The value for {@code --metadata-url}. */
  public String url() {
    String host = server.getAddress().getAddress().getHostAddress();
    return "http://"
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + server.getAddress().getPort();
  }

  /** Answers as Nova does for this server. Call it again to rename or replace the server. */
  public FakeMetadata openStack(String uuid, String name) {
    return serve(OPENSTACK_DOCUMENT, Documents.nova(uuid, name).toString())
        .serve("/openstack/latest/network_data.json", Documents.novaNetwork("192.0.2.5"))
        .serve("/latest/meta-data/instance-id", "i-00000001")
        .serve("/latest/meta-data/instance-type", "m1.small")
        .serve("/latest/meta-data/local-ipv4", "192.0.2.5")
        .serve("/latest/meta-data/public-ipv4", "");
  }

  /** Answers as EC2 does with IMDSv2 required. */
  public FakeMetadata aws(String instanceId, String zone, String hostName) {
    return serve(AWS_TOKEN, TOKEN)
        .serve(AWS_DOCUMENT, Documents.ec2(instanceId, zone))
        .serve("/latest/meta-data/local-hostname", hostName);
  }

  /** Answers as a service that is older than IMDSv2. */
  public FakeMetadata withoutTokens() {
    return serve(AWS_TOKEN, Reply.status(404));
  }

  public FakeMetadata serve(String path, String body) {
    return serve(path, Reply.ok(body));
  }

  public FakeMetadata serve(String path, Reply reply) {
    replies.put(path, reply);
    return this;
  }

  /** Gives these replies to the path's next requests, and then the usual one. */
  public FakeMetadata first(String path, Reply... script) {
    scripts.put(path, new ConcurrentLinkedQueue<>(List.of(script)));
    return this;
  }

  /** Gives this reply to every request, until {@link #recover}. */
  public FakeMetadata failWith(Reply reply) {
    outage = reply;
    return this;
  }

  public FakeMetadata recover() {
    return failWith(null);
  }

  /** Each request so far, as {@code GET /path}. */
  public List<String> requests() {
    return List.copyOf(requests);
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath());
    Reply reply = replyTo(exchange);
    if (reply.equals(Reply.SILENCE)) {
      return;
    }
    try (exchange) {
      if (reply.equals(Reply.ENDLESS)) {
        exchange.sendResponseHeaders(200, 0);
        while (!Thread.currentThread().isInterrupted()) {
          exchange.getResponseBody().write(new byte[1 << 16]);
        }
        return;
      }
      byte[] body = reply.body().getBytes(UTF_8);
      reply.headers().forEach(exchange.getResponseHeaders()::set);
      exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private Reply replyTo(HttpExchange exchange) {
    String path = exchange.getRequestURI().getPath();
    Reply scripted = scripts.containsKey(path) ? scripts.get(path).poll() : outage;
    return Stream.of(scripted, outage, refusal(exchange, path), replies.get(path))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(Reply.status(404));
  }

  private Reply refusal(HttpExchange exchange, String path) {
    Headers headers = exchange.getRequestHeaders();
    if (path.equals(AWS_TOKEN)) {
      boolean proper =
          exchange.getRequestMethod().equals("PUT")
              && headers.containsKey("X-aws-ec2-metadata-token-ttl-seconds");
      return proper ? null : Reply.status(400);
    }
    if (Reply.ok(TOKEN).equals(replies.get(AWS_TOKEN))
        && !TOKEN.equals(headers.getFirst("X-aws-ec2-metadata-token"))) {
      return Reply.status(401);
    }
    if (path.startsWith("/computeMetadata/")
        && !"Google".equals(headers.getFirst("Metadata-Flavor"))) {
      return Reply.status(403);
    }
    if (path.startsWith("/metadata/")
        && !("true".equals(headers.getFirst("Metadata"))
            && String.valueOf(exchange.getRequestURI().getQuery()).contains("api-version="))) {
      return Reply.status(400);
    }
    return null;
  }
}
