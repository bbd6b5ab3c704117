package dev.nameplate.metadata.source;

import static java.util.Objects.requireNonNull;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.nameplate.metadata.source.Unreadable.Kind;
import java.net.URI;
import java.time.Duration;
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a platform's metadata service until it has answered or the deadline has passed. */
public final class MetadataService {
  private static final Duration FIRST_PATIENCE = Duration.ofSeconds(3);

  private final Transport transport;
  private final Supplier<Stream<URI>> endpoints;
  private final Deadline deadline;
  private @Nullable Unreadable mostTelling;

  /**
   * @param endpoints in order of preference; asked anew for each try, as interfaces come up
   */
  public MetadataService(Transport transport, Supplier<Stream<URI>> endpoints, Deadline deadline) {
    this.transport = transport;
    this.endpoints = endpoints;
    this.deadline = deadline;
  }

  /**
   * Tries with back-off, and with more patience each time: Nova can take many seconds under load.
   */
  public <T> T read(Function<Attempt, T> reading) {
    try {
      return readOnce(reading);
    } catch (Unreadable first) {
      Duration left = deadline.left();
      if (first.kind() == Kind.FINAL || left.toMillis() <= 100) {
        throw first;
      }
      RetryPolicy<T> retries =
          RetryPolicy.<T>builder()
              .handleIf(
                  error -> error instanceof Unreadable problem && problem.kind() != Kind.FINAL)
              .withBackoff(Duration.ofMillis(100), Duration.ofSeconds(2))
              .withMaxAttempts(-1)
              .withMaxDuration(left)
              .build();
      return Failsafe.with(retries)
          .get(
              tries ->
                  fromAnyEndpoint(
                      reading,
                      FIRST_PATIENCE.multipliedBy(Math.min(10, tries.getAttemptCount() + 2))));
    }
  }

  public <T> T readOnce(Function<Attempt, T> reading) {
    return fromAnyEndpoint(reading, FIRST_PATIENCE);
  }

  private <T> T fromAnyEndpoint(Function<Attempt, T> reading, Duration patience) {
    // An iterator, so that interfaces are listed only when the first endpoint is silent.
    for (Iterator<URI> each = endpoints.get().iterator();
        each.hasNext() && (mostTelling == null || !deadline.passed()); ) {
      try {
        return reading.apply(new Attempt(transport, each.next(), deadline, patience));
      } catch (Unreadable problem) {
        if (problem.kind() != Kind.SILENT) {
          mostTelling = problem;
          break;
        }
        mostTelling = mostTelling == null ? problem : mostTelling;
      }
    }
    throw requireNonNull(mostTelling);
  }
}
