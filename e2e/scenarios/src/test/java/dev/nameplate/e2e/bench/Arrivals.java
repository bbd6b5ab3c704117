package dev.nameplate.e2e.bench;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** Watches a collection, and notes when each object first holds some text. */
final class Arrivals implements AutoCloseable {
  private static final Duration STALL = Duration.ofMinutes(2);
  private static final Pattern NAME = Pattern.compile("\"name\":\"(worker-\\d+)\"");
  private static final Pattern VERSION = Pattern.compile("\"resourceVersion\":\"(\\d+)\"");

  private final Map<String, Long> nanosByName = new ConcurrentHashMap<>();
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final Future<?> watching;
  private final String text;
  private String version;

  /** Events are searched as text, since parsing them would take CPU from what is measured. */
  Arrivals(Api api, String collection, String accept, String text) {
    this.text = text;
    version = api.version(collection);
    watching =
        thread.submit(
            () -> {
              while (!Thread.currentThread().isInterrupted()) {
                try (Stream<String> events = api.watch(collection, version, accept)) {
                  events.forEach(this::note);
                }
              }
            });
  }

  static Arrivals ofLabel(Api api, String label) {
    return new Arrivals(api, Workload.NODES, Api.METADATA, '"' + label + "\":\"");
  }

  /**
   * When the last of so many objects arrived.
   *
   * @param trouble what to add to the error if they stop coming
   */
  long last(int count, Supplier<String> trouble) {
    while (nanosByName.size() < count) {
      int seen = nanosByName.size();
      try {
        await()
            .pollInSameThread()
            .pollInterval(Duration.ofMillis(20))
            .atMost(STALL)
            .until(() -> nanosByName.size() > seen || watching.isDone());
        if (watching.isDone()) {
          watching.get();
        }
      } catch (ConditionTimeoutException | ExecutionException | InterruptedException e) {
        throw new IllegalStateException(
            "only " + seen + " of " + count + " objects got " + text + "\n" + trouble.get(), e);
      }
    }
    return Collections.max(nanosByName.values());
  }

  long of(String name) {
    return nanosByName.get(name);
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }

  private void note(String event) {
    long now = System.nanoTime();
    version = find(VERSION, event);
    if (event.contains(text)) {
      nanosByName.putIfAbsent(find(NAME, event), now);
    }
  }

  private static String find(Pattern pattern, String event) {
    Matcher found = pattern.matcher(event);
    if (!found.find()) {
      throw new IllegalStateException("the watch failed: " + event);
    }
    return found.group(1);
  }
}
