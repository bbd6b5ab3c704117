package dev.nameplate.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;

/** A running {@code nameplate-controller}. Closing it kills it. */
public final class ControllerProcess implements AutoCloseable {
  private final Daemon daemon;
  private final int port;

  ControllerProcess(Daemon daemon, int port) {
    this.daemon = daemon;
    this.port = port;
  }

  public ControllerProcess waitReady() {
    daemon.waitUntil("ready", this::isReady);
    return this;
  }

  public boolean isReady() {
    try {
      HttpURLConnection connection = open("/q/health/ready");
      int status = connection.getResponseCode();
      connection.disconnect();
      return status == 200;
    } catch (IOException notListening) {
      return false;
    }
  }

  /** The Prometheus text. */
  public String metrics() {
    try (InputStream body = open("/q/metrics").getInputStream()) {
      return new String(body.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public URI url(String path) {
    return URI.create("http://127.0.0.1:" + port + path);
  }

  public Daemon daemon() {
    return daemon;
  }

  public long pid() {
    return daemon.pid();
  }

  public boolean isAlive() {
    return daemon.isAlive();
  }

  public String log() {
    return daemon.log();
  }

  public int waitForExit(Duration limit) {
    return daemon.waitForExit(limit);
  }

  /** Sends SIGTERM, and returns the exit status. */
  public int terminate() {
    return daemon.terminate();
  }

  /** Sends SIGKILL. */
  public void kill() {
    daemon.kill();
  }

  @Override
  public void close() {
    kill();
  }

  private HttpURLConnection open(String path) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection) url(path).toURL().openConnection(Proxy.NO_PROXY);
    connection.setRequestProperty("Accept", "text/plain, */*");
    connection.setReadTimeout(30_000);
    return connection;
  }
}
