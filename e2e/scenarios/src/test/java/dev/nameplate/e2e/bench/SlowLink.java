package dev.nameplate.e2e.bench;

import dev.nameplate.testbed.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A TCP relay on loopback that adds a round trip time, and limits no bandwidth. */
final class SlowLink implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ServerSocket listener;
  private final String server;
  private final long oneWayNanos;

  SlowLink(String server, Duration roundTrip) {
    this.server = server;
    this.oneWayNanos = roundTrip.toNanos() / 2;
    try {
      listener = new ServerSocket(0, 128, LOOPBACK);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    threads.execute(this::accept);
  }

  /** A copy of the kubeconfig that goes through this link. */
  Path reroute(Path kubeconfig) {
    return Scratch.write(
        Path.of(kubeconfig + ".slow"),
        Scratch.read(kubeconfig).replace(server, "https://127.0.0.1:" + listener.getLocalPort()));
  }

  @Override
  public void close() {
    shut(listener);
    threads.shutdownNow();
  }

  private void accept() {
    try {
      while (true) {
        Socket near = listener.accept();
        Socket far = new Socket(LOOPBACK, URI.create(server).getPort());
        threads.execute(() -> relay(near, far));
        threads.execute(() -> relay(far, near));
      }
    } catch (IOException closed) {
      shut(listener);
    }
  }

  private void relay(Socket from, Socket to) {
    ScheduledExecutorService later = Executors.newSingleThreadScheduledExecutor();
    try {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      byte[] buffer = new byte[1 << 16];
      for (int size = in.read(buffer); size > 0; size = in.read(buffer)) {
        byte[] chunk = Arrays.copyOf(buffer, size);
        var unused = later.schedule(() -> deliver(chunk, to), oneWayNanos, TimeUnit.NANOSECONDS);
      }
    } catch (IOException reset) {
      shut(from);
    } finally {
      var unused = later.schedule(() -> shut(to), oneWayNanos, TimeUnit.NANOSECONDS);
      later.shutdown();
    }
  }

  private static void deliver(byte[] chunk, Socket to) {
    try {
      to.getOutputStream().write(chunk);
    } catch (IOException reset) {
      shut(to);
    }
  }

  private static void shut(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
