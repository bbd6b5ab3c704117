package dev.nameplate.e2e.chaos;

import dev.nameplate.testbed.CertificateAuthority;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.TestCluster;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands between the controllers and the real API server, and spoils some of their requests. */
final class FaultyProxy implements AutoCloseable {
  private static final String EXPIRED =
      "{\"type\":\"ERROR\",\"object\":{\"kind\":\"Status\",\"code\":410,\"message\":\"too old"
          + " resource version\"}}\n";

  private final Vertx vertx = Vertx.vertx();

  /** Each open watch, with what ends it in good order. */
  private final Map<HttpServerRequest, Runnable> watches = new ConcurrentHashMap<>();

  private final AtomicInteger refusals = new AtomicInteger();
  private final AtomicInteger lostAnswers = new AtomicInteger();
  private final AtomicInteger expiries = new AtomicInteger();
  private final AtomicInteger spoilt = new AtomicInteger();
  private final HttpClient upstream;
  private final int port = Scratch.freePort();
  private volatile int refusal;

  FaultyProxy(TestCluster cluster) {
    URI server = URI.create(cluster.server());
    upstream =
        vertx.createHttpClient(
            new HttpClientOptions()
                .setSsl(true)
                .setMaxPoolSize(256)
                .setDefaultHost(server.getHost())
                .setDefaultPort(server.getPort())
                .setTrustOptions(
                    new PemTrustOptions()
                        .addCertValue(
                            Buffer.buffer(cluster.authority().credential().certificate()))));
    CertificateAuthority.Credential own = cluster.authority().loopbackServer();
    vertx
        .createHttpServer(
            new HttpServerOptions()
                .setSsl(true)
                .setKeyCertOptions(
                    new PemKeyCertOptions()
                        .setCertValue(Buffer.buffer(own.certificate()))
                        .setKeyValue(Buffer.buffer(own.key()))))
        // Connections break here by design.
        .exceptionHandler(broken -> {})
        .connectionHandler(connection -> connection.exceptionHandler(broken -> {}))
        .requestHandler(this::handle)
        .listen(port, "127.0.0.1")
        .toCompletionStage()
        .toCompletableFuture()
        .join();
  }

  String url() {
    return "https://127.0.0.1:" + port;
  }

  /** Answers the next requests, other than for the Lease, with this status. */
  void refuse(int status, int times) {
    refusal = status;
    refusals.set(times);
  }

  /** The next writes are made, and their senders never learn of it. */
  void loseAnswers(int times) {
    lostAnswers.set(times);
  }

  void cutWatches(String resource) {
    watchesOf(resource).forEach(watch -> watch.connection().close());
  }

  /** Ends the watches in good order, and tells the next one that its version is too old. */
  void expireWatches(String resource) {
    expiries.set(2);
    watchesOf(resource).forEach(watch -> watches.getOrDefault(watch, () -> {}).run());
  }

  /** How many requests have really been spoilt. */
  int spoilt() {
    return spoilt.get();
  }

  @Override
  public void close() {
    vertx.close().toCompletionStage().toCompletableFuture().join();
  }

  private List<HttpServerRequest> watchesOf(String resource) {
    List<HttpServerRequest> found =
        watches.keySet().stream()
            .filter(watch -> watch.path().endsWith(resource) && !watch.response().ended())
            .toList();
    spoilt.addAndGet(found.size());
    return found;
  }

  private boolean take(AtomicInteger left) {
    return left.getAndUpdate(count -> Math.max(0, count - 1)) > 0 && spoilt.incrementAndGet() > 0;
  }

  private void handle(HttpServerRequest request) {
    boolean watch = request.uri().contains("watch=true");
    boolean spoilable = !request.path().contains("/leases");
    boolean write = spoilable && !request.method().equals(HttpMethod.GET);
    if (watch && take(expiries)) {
      request.response().end(EXPIRED);
    } else if ((refusal == 409 ? write : spoilable) && take(refusals)) {
      request
          .response()
          .setStatusCode(refusal)
          .end("{\"kind\":\"Status\",\"message\":\"injected\"}");
    } else {
      forward(request, watch, write && take(lostAnswers));
    }
  }

  private void forward(HttpServerRequest request, boolean watch, boolean loseAnswer) {
    request
        .body()
        .compose(
            body ->
                upstream
                    .request(request.method(), request.uri())
                    .compose(
                        sent -> {
                          sent.headers().setAll(request.headers());
                          return sent.send(body);
                        }))
        .compose(
            answer -> {
              if (loseAnswer) {
                return request.connection().close();
              }
              request.response().setStatusCode(answer.statusCode()).setChunked(true);
              for (String header : List.of("Content-Type", "Content-Encoding")) {
                request.response().headers().add(header, answer.headers().getAll(header));
              }
              if (watch) {
                io.vertx.core.Context context = vertx.getOrCreateContext();
                watches.put(
                    request,
                    () ->
                        context.runOnContext(
                            now -> {
                              answer.handler(null);
                              if (!request.response().ended()) {
                                request.response().end();
                              }
                              answer.request().reset();
                            }));
                request.response().write("");
              }
              return answer
                  .pipe()
                  .endOnFailure(false)
                  .to(request.response())
                  .onFailure(broken -> answer.request().reset());
            })
        .onComplete(done -> watches.remove(request))
        .onFailure(broken -> request.connection().close());
  }
}
