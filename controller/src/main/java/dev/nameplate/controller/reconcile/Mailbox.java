package dev.nameplate.controller.reconcile;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** How other threads hand work to the loop's thread. */
public final class Mailbox implements Executor {
  private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();

  @Override
  public void execute(Runnable task) {
    tasks.add(task);
  }

  /** Runs what has arrived, after waiting at most this long for the first. */
  void deliver(Duration patience) throws InterruptedException {
    Runnable first = tasks.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
    if (first != null) {
      List<Runnable> arrived = new ArrayList<>(List.of(first));
      tasks.drainTo(arrived);
      arrived.forEach(Runnable::run);
    }
  }
}
