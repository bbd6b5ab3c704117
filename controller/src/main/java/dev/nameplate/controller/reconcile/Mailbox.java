package dev.nameplate.controller.reconcile;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** How other threads hand work to the loop's thread. Tasks run in the order of their arrival. */
public final class Mailbox implements Executor {
  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private final Semaphore bell = new Semaphore(0);
  private final AtomicInteger arrived = new AtomicInteger();
  private volatile int awaited = 1;

  @Override
  public void execute(Runnable task) {
    tasks.add(task);
    if (arrived.incrementAndGet() >= awaited) {
      wake();
    }
  }

  /** Whether a task waits that is worth breaking other work off for. */
  boolean hasNews() {
    return arrived.get() > 0;
  }

  /** Has the loop look around, with no task for it. */
  public void wake() {
    bell.release();
  }

  /** Without waking the loop: the task runs with the next that does, or on the next tick. */
  void leave(Runnable task) {
    tasks.add(task);
  }

  /** Runs what has arrived, after waiting at most this long for so many tasks, or to be woken. */
  void deliver(Duration patience, int batch) throws InterruptedException {
    awaited = batch;
    if (arrived.get() < batch) {
      boolean unused = bell.tryAcquire(patience.toNanos(), TimeUnit.NANOSECONDS);
    }
    bell.drainPermits();
    arrived.set(0);
    for (int left = tasks.size(); left > 0; left--) {
      tasks.remove().run();
    }
  }
}
