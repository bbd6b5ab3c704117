package dev.nameplate.cluster.api;

import dev.nameplate.process.EventLoop;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientBuilder;
import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SupportedCipherSuiteFilter;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.impl.VertxInternal;
import io.vertx.core.impl.VertxWrapper;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.spi.tls.SslContextFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Makes fabric8's HTTP clients, with the socket options that it has no setting for. */
final class Connections implements AutoCloseable {
  /**
   * A binary that runs on any x86-64 has no AES instructions, and then these take a quarter of
   * AES-GCM's time. A server that lacks them picks one of the usual suites, which follow.
   */
  private static final List<String> PREFERRED_CIPHERS =
      List.of(
          "TLS_CHACHA20_POLY1305_SHA256",
          "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
          "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256");

  private final VertxInternal vertx = (VertxInternal) EventLoop.start();

  /**
   * @param patience how long a connection may be silent before its request fails
   */
  HttpClient client(Config config, Duration patience) {
    Vertx tuned =
        new VertxWrapper(vertx) {
          @Override
          public io.vertx.core.http.HttpClient createHttpClient(HttpClientOptions options) {
            int seconds = (int) patience.toSeconds();
            options.setIdleTimeout(seconds);
            // A pooled connection is dropped before it could time out under a new request.
            options.setKeepAliveTimeout(Math.min(options.getKeepAliveTimeout(), seconds * 5 / 6));
            if (options.isSsl()) {
              options.setSslEngineOptions(new WithPreferredCiphers(options));
            }
            return vertx.createHttpClient(options);
          }
        };
    HttpClient.Factory factory =
        new HttpClient.Factory() {
          @Override
          public HttpClient.Builder newBuilder() {
            return new VertxHttpClientBuilder<>(this, tuned);
          }
        };
    return factory.newBuilder(config).build();
  }

  /**
   * Fails an answer that takes longer in all. The event loop is awake anyway, unlike a timer's
   * thread.
   */
  <T> CompletableFuture<T> within(Duration limit, CompletableFuture<T> answer) {
    long timer =
        vertx.setTimer(
            limit.toMillis(),
            id ->
                answer.completeExceptionally(
                    new TimeoutException("no whole answer in " + limit.toSeconds() + " s")));
    return answer.whenComplete((done, failed) -> vertx.cancelTimer(timer));
  }

  @Override
  public void close() {
    vertx.close();
  }

  /** Keeps the keys, the trust and the protocols that fabric8 has set up. */
  private static final class WithPreferredCiphers extends JdkSSLEngineOptions {
    private final SslContextFactory usual;
    private final String[] protocols;

    WithPreferredCiphers(HttpClientOptions options) {
      // Each request would otherwise leave behind a buffer the size of the largest TLS record.
      setPooledHeapBuffers(true);
      usual = options.getSslEngineOptions().sslContextFactory();
      protocols = options.getEnabledSecureTransportProtocols().toArray(String[]::new);
    }

    @Override
    public JdkSSLEngineOptions copy() {
      return this;
    }

    @Override
    public SslContextFactory sslContextFactory() {
      return () -> {
        JdkSslContext context = (JdkSslContext) usual.create();
        return new JdkSslContext(
            context.context(),
            true,
            Stream.concat(PREFERRED_CIPHERS.stream(), context.cipherSuites().stream()).toList(),
            SupportedCipherSuiteFilter.INSTANCE,
            ApplicationProtocolConfig.DISABLED,
            ClientAuth.NONE,
            protocols,
            false);
      };
    }
  }
}
