package dev.nameplate.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Temporary folders and ports that go back when the JVM ends, also on Ctrl-C. */
public final class Scratch {
  private static final Deque<Runnable> AT_EXIT = new ArrayDeque<>();
  private static final Set<Integer> PORTS_GIVEN = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Scratch::cleanUp, "test-bed-clean-up"));
  }

  private Scratch() {}

  /** Runs when the JVM ends, last registered first. The action must bear being run twice. */
  public static void atExit(Runnable action) {
    synchronized (AT_EXIT) {
      AT_EXIT.push(action);
    }
  }

  public static Path folder(String purpose) {
    try {
      Path folder = Files.createTempDirectory("nameplate-" + purpose + "-");
      atExit(() -> delete(folder));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Below the ephemeral range, so that no outgoing connection takes it before its server does. */
  public static int freePort() {
    IOException last = null;
    for (int attempt = 0; attempt < 200; attempt++) {
      int port = ThreadLocalRandom.current().nextInt(12000, 32000);
      if (PORTS_GIVEN.add(port)) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
          return socket.getLocalPort();
        } catch (IOException taken) {
          last = taken;
        }
      }
    }
    throw new IllegalStateException("no free port on 127.0.0.1", last);
  }

  /** Creates missing parent folders too. */
  public static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void delete(Path folder) {
    if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void cleanUp() {
    synchronized (AT_EXIT) {
      while (!AT_EXIT.isEmpty()) {
        try {
          AT_EXIT.pop().run();
        } catch (RuntimeException e) {
          System.err.println("could not clean up: " + e);
        }
      }
    }
  }
}
