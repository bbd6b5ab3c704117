package dev.nameplate.metadata.source;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The moment by which every source must have answered. */
public record Deadline(long nanos) {
  public static Deadline in(Duration time) {
    return new Deadline(System.nanoTime() + time.toNanos());
  }

  public Duration left() {
    return Duration.ofNanos(Math.max(0, nanos - System.nanoTime()));
  }

  public boolean passed() {
    return left().isZero();
  }

  public Deadline atMost(Duration time) {
    return left().compareTo(time) < 0 ? this : in(time);
  }

  /** Runs on a daemon thread, since a read that never returns must not keep the agent alive. */
  public static <T> Future<T> start(Callable<T> reading) {
    FutureTask<T> task = new FutureTask<>(reading);
    Thread thread = new Thread(task, "metadata");
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  public <T> T await(Future<T> reading) throws ExecutionException, TimeoutException {
    try {
      return reading.get(left().toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new Unreadable(Unreadable.Kind.FINAL, "the agent was interrupted");
    }
  }
}
