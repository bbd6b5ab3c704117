package dev.nameplate.cli.fix;

import dev.nameplate.cli.output.Lines;
import dev.nameplate.cluster.api.ApiError;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.plan.DisruptionBudget;
import dev.nameplate.process.Failure;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Reads the cluster and writes to it in turn, until a round finds nothing to write. A write that
 * lost a race is not retried: the next round plans it again from what is there.
 */
final class Rounds {
  private static final int AT_ONCE = 16;
  private static final int MOST_ATTEMPTS = 8;
  private static final Duration BACK_OFF = Duration.ofSeconds(1);

  private final DisruptionBudget budget;
  private final Duration pause;
  private final Duration timeout;
  private final PrintWriter err;
  private final Map<ObjectId, Integer> attempts = new ConcurrentHashMap<>();
  private final Map<ObjectId, String> lastErrors = new ConcurrentHashMap<>();
  private final SortedMap<ObjectId, String> givenUp =
      Collections.synchronizedSortedMap(new TreeMap<>());
  private final Set<ObjectId> waiting = new HashSet<>();
  private Instant roundStart = Instant.MIN;
  private boolean sent;
  private int troubledRounds;
  private volatile boolean serverInTrouble;

  Rounds(int nodes, Duration pause, Duration timeout, PrintWriter err) {
    // Even with no pause, a turn outlasts the round that gave it.
    this.budget = new DisruptionBudget(nodes, pause.plusNanos(1));
    this.pause = pause;
    this.timeout = timeout;
    this.err = err;
  }

  /** Gives the last reading, in which nothing was left that could be written. */
  <T> T repeat(T first, Supplier<T> read, Consumer<T> round) {
    Instant progress = Instant.now();
    int announced = 0;
    for (T reading = first; ; reading = read.get()) {
      roundStart = Instant.now();
      sent = false;
      serverInTrouble = false;
      waiting.clear();
      round.accept(reading);
      if (!waiting.isEmpty() && waiting.size() != announced) {
        announced = waiting.size();
        err.println("waiting for their turn to be disrupted: " + Lines.count(announced, "Node"));
      }
      if (sent) {
        progress = Instant.now();
        troubledRounds += serverInTrouble ? 1 : 0;
        sleep(serverInTrouble ? BACK_OFF : Duration.ZERO);
      } else if (waiting.isEmpty() || Instant.now().isAfter(progress.plus(pause).plus(timeout))) {
        waiting.forEach(
            node ->
                givenUp.put(
                    node,
                    "its turn did not come, because the Nodes disrupted before it are not well"
                        + " again"));
        return reading;
      } else {
        sleep(Collections.max(List.of(pause, BACK_OFF.dividedBy(4))));
      }
    }
  }

  /** Whether the Node may be disrupted in this round. If not, another round follows. */
  boolean admit(Node node, Cluster cluster) {
    boolean admitted = budget.admit(node, cluster, roundStart);
    if (!admitted) {
      waiting.add(node.id());
    }
    return admitted;
  }

  boolean isOpen(ObjectId subject) {
    return !givenUp.containsKey(subject);
  }

  /** What could not be written, and why. */
  SortedMap<ObjectId, String> givenUp() {
    return givenUp;
  }

  /** Runs the jobs a few at once, and gives the subjects whose job ran to its end. */
  Set<ObjectId> send(Map<ObjectId, Runnable> jobs) {
    Set<ObjectId> done = ConcurrentHashMap.newKeySet();
    ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    try {
      List<CompletableFuture<Void>> running = new ArrayList<>();
      jobs.forEach(
          (subject, job) -> {
            sent = true;
            if (attempts.getOrDefault(subject, 0) >= MOST_ATTEMPTS
                || troubledRounds >= MOST_ATTEMPTS) {
              givenUp.put(
                  subject, lastErrors.getOrDefault(subject, "something keeps undoing the change"));
            } else {
              running.add(CompletableFuture.runAsync(() -> attempt(subject, job, done), threads));
            }
          });
      running.forEach(CompletableFuture::join);
    } finally {
      threads.shutdownNow();
    }
    if (!done.isEmpty()) {
      troubledRounds = 0;
    }
    return done;
  }

  /** Whether the write was certainly not made. */
  static boolean isRefusal(ApiError error) {
    return error.code() / 100 == 4;
  }

  private void attempt(ObjectId subject, Runnable job, Set<ObjectId> done) {
    if (serverInTrouble) {
      lastErrors.putIfAbsent(subject, "the API server is overloaded, or does not answer");
      return;
    }
    attempts.merge(subject, 1, Integer::sum);
    try {
      job.run();
      lastErrors.remove(subject);
      done.add(subject);
    } catch (CompletionException failure) {
      ApiError error = ApiError.of(failure);
      lastErrors.put(subject, error.getMessage());
      switch (error.code()) {
        case ApiError.UNREACHABLE, ApiError.UNAUTHORIZED, ApiError.TOO_MANY_REQUESTS ->
            serverInTrouble = true;
        case ApiError.CONFLICT, ApiError.NOT_FOUND -> {}
        default -> {
          if (isRefusal(error)) {
            givenUp.put(subject, error.getMessage());
          }
        }
      }
    }
  }

  private static void sleep(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw Failure.undecided("interrupted; run it again to finish", interrupted);
    }
  }
}
