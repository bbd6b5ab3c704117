package dev.nameplate.cluster.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nameplate.testbed.CertificateAuthority;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionsTest {
  private static final String CHACHA = "TLS_CHACHA20_POLY1305_SHA256";
  private static final String AES = "TLS_AES_128_GCM_SHA256";
  private static final Duration LONG = Duration.ofMinutes(1);

  private final CertificateAuthority authority = CertificateAuthority.create();
  private final Connections connections = new Connections();

  @AfterEach
  void close() {
    connections.close();
  }

  @ParameterizedTest
  @CsvSource({
    AES + " " + CHACHA + "," + CHACHA,
    AES + "," + AES,
    "TLS_AES_256_GCM_SHA384,TLS_AES_256_GCM_SHA384"
  })
  void theCheapCipherIsPreferredAndNotRequired(String served, String chosen) throws Exception {
    try (SSLServerSocket server = tlsServer(served.split(" "))) {
      var unused = send("https://127.0.0.1:" + server.getLocalPort(), authority, LONG);
      try (SSLSocket client = (SSLSocket) server.accept()) {
        assertThat(client.getSession().getCipherSuite()).isEqualTo(chosen);
      }
    }
  }

  @Test
  void aServerOfAnotherAuthorityIsRefused() throws Exception {
    try (SSLServerSocket server = tlsServer(CHACHA)) {
      var answer =
          send("https://127.0.0.1:" + server.getLocalPort(), CertificateAuthority.create(), LONG);
      try (SSLSocket client = (SSLSocket) server.accept()) {
        assertThatThrownBy(client::startHandshake).isInstanceOf(IOException.class);
        assertThatThrownBy(answer::join).hasCauseInstanceOf(SSLHandshakeException.class);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{"})
  void aServerThatFallsSilentFailsTheRequest(String saidSoFar) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      var answer =
          send("http://127.0.0.1:" + server.getLocalPort(), authority, Duration.ofSeconds(2));
      try (Socket client = server.accept()) {
        assertThat(client.getInputStream().read()).isEqualTo('P');
        client.getOutputStream().write(saidSoFar.getBytes(UTF_8));

        assertThat(answer).failsWithin(LONG).withThrowableOfType(ExecutionException.class);
      }
    }
  }

  @Test
  void anAnswerThatNeverEndsHasALimit() {
    assertThat(connections.within(Duration.ofMillis(1), new CompletableFuture<>()))
        .failsWithin(LONG)
        .withThrowableOfType(ExecutionException.class)
        .withCauseInstanceOf(TimeoutException.class);
  }

  private CompletableFuture<?> send(String url, CertificateAuthority trusted, Duration patience) {
    Config config = Config.empty();
    config.setMasterUrl(url);
    config.setCaCertData(trusted.credential().certificate());
    config.setRequestRetryBackoffLimit(0);
    HttpClient http = connections.client(config, patience);
    return http.sendAsync(
        http.newHttpRequestBuilder().uri(url).post(Encoding.JSON, "{}").build(), byte[].class);
  }

  /** As Go's server does, it lets the client's order decide. */
  private SSLServerSocket tlsServer(String... ciphers) throws Exception {
    CertificateAuthority.Credential credential = authority.loopbackServer();
    Config keys = Config.empty();
    keys.setClientCertData(credential.certificate());
    keys.setClientKeyData(credential.key());
    keys.setClientKeyAlgo("EC");
    SSLServerSocket server =
        (SSLServerSocket)
            SSLUtils.sslContext(SSLUtils.keyManagers(keys), null)
                .getServerSocketFactory()
                .createServerSocket(0, 1, InetAddress.getLoopbackAddress());
    SSLParameters parameters = new SSLParameters(ciphers);
    parameters.setUseCipherSuitesOrder(false);
    server.setSSLParameters(parameters);
    return server;
  }
}
