package dev.nameplate.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.nameplate.core.inventory.Inventory;
import dev.nameplate.inventory.net.Trust;
import dev.nameplate.testbed.CertificateAuthority;
import dev.nameplate.testbed.openstack.CloudConfs;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What reaches the wire: client certificates, proxies, redirects and endless replies. */
class ConnectionTest {
  private static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @AfterEach
  void stop() {
    if (server != null) {
      server.stop(0);
    }
  }

  private int serve(HttpServer created, HttpHandler handler) {
    server = created;
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().readAllBytes();
            requests.add(
                exchange.getRequestURI()
                    + " "
                    + exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
            handler.handle(exchange);
          }
        });
    server.start();
    return server.getAddress().getPort();
  }

  private static HttpHandler status(int code) {
    return exchange -> exchange.sendResponseHeaders(code, -1);
  }

  private static String problem(
      String authUrl, Map<String, String> environment, String... moreLines) {
    Map<String, String> login =
        Map.of(
            "auth-url",
            authUrl,
            "application-credential-id",
            "1",
            "application-credential-secret",
            "planted");
    return Cloud.openStack(CloudConfs.write(login, moreLines), environment)
        .snapshot(List.of())
        .problem();
  }

  @Test
  void aClientCertificateIsShownAndTheHostsBundleIsTrusted(@TempDir Path folder) throws Exception {
    CertificateAuthority authority = CertificateAuthority.create();
    Path ca =
        Files.writeString(
            folder.resolve("ca"),
            "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"
                + authority.credential().certificate());
    CertificateAuthority.Credential own = authority.loopbackServer();
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(
        new PemKeyCertOptions()
            .setCertValue(Buffer.buffer(own.certificate()))
            .setKeyValue(Buffer.buffer(own.key()))
            .getKeyManagerFactory(null)
            .getKeyManagers(),
        Trust.of("ca", Files.readAllBytes(ca)),
        null);
    HttpsServer https = HttpsServer.create(LOOPBACK, 0);
    https.setHttpsConfigurator(
        new HttpsConfigurator(tls) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters mutual = tls.getDefaultSSLParameters();
            mutual.setNeedClientAuth(true);
            parameters.setSSLParameters(mutual);
          }
        });
    String url = "https://127.0.0.1:" + serve(https, status(418));
    CertificateAuthority.Credential client = authority.client("kube");
    String[] pair = {
      "cert-file = " + Files.writeString(folder.resolve("crt"), client.certificate()),
      "key-file = " + Files.writeString(folder.resolve("key"), client.key())
    };
    Map<String, String> trusting = Map.of("SSL_CERT_FILE", ca.toString());

    assertThat(problem(url, Map.of(), pair)).startsWith("TLS with Keystone");
    assertThat(problem(url, trusting)).isNotNull();
    assertThat(requests).isEmpty();
    assertThat(problem(url, trusting, pair)).contains("418");
  }

  @Test
  void keystoneGoesThroughTheProxyWithItsPassword() throws IOException {
    String proxy = "http://u:p@127.0.0.1:" + serve(HttpServer.create(LOOPBACK, 0), status(418));

    assertThat(problem("http://keystone.invalid", Map.of("HTTP_PROXY", proxy)))
        .contains("through the proxy", "418");
    assertThat(requests).containsExactly("http://keystone.invalid/v3/auth/tokens Basic dTpw");
  }

  @Test
  void ec2GoesThroughTheProxy() throws Exception {
    CompletableFuture<Inventory> pass;
    try (ServerSocket proxy = new ServerSocket(0, 1, LOOPBACK.getAddress())) {
      proxy.setSoTimeout(120_000);
      Cloud aws =
          Cloud.aws(
              "eu-west-1",
              Map.of(
                  "HTTPS_PROXY",
                  "127.0.0.1:" + proxy.getLocalPort(),
                  "AWS_ENDPOINT_URL",
                  "https://ec2.invalid",
                  "AWS_ACCESS_KEY_ID",
                  "a",
                  "AWS_SECRET_ACCESS_KEY",
                  "b"));
      pass = CompletableFuture.supplyAsync(() -> aws.snapshot(List.of()));
      try (Socket tunnel = proxy.accept()) {
        assertThat(tunnel.getInputStream().readNBytes(23))
            .asString(UTF_8)
            .isEqualTo("CONNECT ec2.invalid:443");
      }
    }
    assertThat(pass.get().problem()).contains("no whole answer");
  }

  @Test
  void aRedirectGetsNoCredentials() throws IOException {
    int port =
        serve(
            HttpServer.create(LOOPBACK, 0),
            exchange -> {
              exchange.getResponseHeaders().set("Location", "/elsewhere");
              exchange.sendResponseHeaders(307, -1);
            });

    assertThat(problem("http://127.0.0.1:" + port, Map.of())).contains("redirect");
    assertThat(requests).hasSize(1);
  }

  @Test
  void aReplyPastTheLimitIsCutOff() throws IOException {
    int port =
        serve(
            HttpServer.create(LOOPBACK, 0),
            exchange -> {
              exchange.sendResponseHeaders(201, 0);
              for (int mebibytes = 0; mebibytes < 80; mebibytes++) {
                exchange.getResponseBody().write(new byte[1 << 20]);
              }
            });

    assertThat(problem("http://127.0.0.1:" + port, Map.of(), "[Metadata]", "request-timeout = 5m"))
        .contains("64 MiB");
  }
}
