package dev.nameplate.testbed;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionTimeoutException;

/** A background process. It ends with the JVM at the latest. */
public final class Daemon implements AutoCloseable {
  private static final Duration GRACE = Duration.ofSeconds(30);
  private static final Duration START_LIMIT = Duration.ofMinutes(3);

  private final String name;
  private final Process process;
  private final Path log;

  Daemon(ProcessBuilder builder, Path log) {
    this.name = builder.command().get(0);
    this.log = log;
    try {
      this.process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Scratch.atExit(this::kill);
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public String log() {
    return Scratch.read(log);
  }

  /** Fails, with the end of the log, as soon as the process has died. */
  public Daemon waitUntil(String state, Callable<Boolean> reached) {
    try {
      await()
          .pollInSameThread()
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofMillis(100))
          .atMost(START_LIMIT)
          .ignoreExceptions()
          .until(() -> !isAlive() || reached.call());
    } catch (ConditionTimeoutException e) {
      throw new IllegalStateException(name + " is still not " + state + endOfLog(), e);
    }
    if (!isAlive()) {
      throw new IllegalStateException(name + " ended before it was " + state + endOfLog());
    }
    return this;
  }

  /** Returns the exit status. */
  public int waitForExit(Duration limit) {
    try {
      if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new IllegalStateException(name + " still runs after " + limit + endOfLog());
      }
      return process.exitValue();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Sends SIGTERM, and returns the exit status. */
  public int terminate() {
    process.destroy();
    return waitForExit(GRACE);
  }

  /** Sends SIGKILL. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Keeps the process off the CPU meanwhile, as a starved or suspended machine would. */
  public void freezeDuring(Runnable meanwhile) {
    signal("STOP");
    try {
      meanwhile.run();
    } finally {
      signal("CONT");
    }
  }

  private void signal(String name) {
    Command.of("sh", "-c", "kill -" + name + " " + pid()).run().orThrow();
  }

  @Override
  public void close() {
    kill();
  }

  private String endOfLog() {
    String text = log();
    return "; its log ends:\n" + text.substring(Math.max(0, text.length() - 6000));
  }
}
