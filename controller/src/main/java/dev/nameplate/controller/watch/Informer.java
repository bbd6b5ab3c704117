package dev.nameplate.controller.watch;

import static java.util.Objects.requireNonNullElse;

import dev.nameplate.cluster.Observed;
import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.api.ApiError;
import dev.nameplate.cluster.api.PolicyDefinition;
import dev.nameplate.cluster.api.Source;
import dev.nameplate.cluster.api.Source.Position;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.process.TerminalText;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Lists and then watches one source, for as long as its thread is not interrupted. */
public final class Informer implements Runnable {
  private static final Logger LOG = Logger.getLogger(Informer.class.getName());
  private static final Duration FIRST_RETRY = Duration.ofMillis(250);

  /** Also how often an API that is not installed is looked for. */
  private static final Duration LONGEST_RETRY = Duration.ofSeconds(4);

  /**
   * All writes wait this long for a broken watch. Then its kind is unknown, and the rest goes on.
   */
  private static final Duration GRACE = Duration.ofSeconds(5);

  private static final Duration START_UP_TIME = Duration.ofSeconds(30);

  private final Source source;
  private final Consumer<Update> updates;
  private final Consumer<ApiError> errors;
  private final Map<ObjectId, ClusterObject> told = new HashMap<>();
  private @Nullable Instant failingSince;
  private @Nullable Instant missingSince;
  private boolean wasServed;
  private Duration retry = FIRST_RETRY;
  private String complaint = "";

  public Informer(Source source, Consumer<Update> updates, Consumer<ApiError> errors) {
    this.source = source;
    this.updates = updates;
    this.errors = errors;
  }

  @Override
  public void run() {
    try {
      while (!Thread.currentThread().isInterrupted()) {
        try {
          Optional<Position> start = list();
          if (start.isPresent()) {
            follow(start.get());
          }
        } catch (RuntimeException thrown) {
          if (!Thread.currentThread().isInterrupted()) {
            failed(ApiError.of(thrown));
          }
        }
        Thread.sleep(retry.toMillis());
        retry = Collections.min(List.of(retry.multipliedBy(2), LONGEST_RETRY));
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  /** Where to watch from. The listing itself is not kept, since a watch can last for weeks. */
  private Optional<Position> list() {
    Optional<Source.Listing> listing =
        source.list(page -> updates.accept(new Update.Page(source.resource().kind(), page)));
    if (listing.isPresent()) {
      tellDefinition(listing.get().end().definition());
      wasServed = true;
      missingSince = null;
    } else if (mayOnlySeemGone()) {
      tellUnknown("the API server has just stopped serving them");
      return Optional.empty();
    } else {
      recovered(LONGEST_RETRY);
    }
    told.clear();
    listing.ifPresent(
        whole ->
            whole
                .objects()
                .forEach(observed -> told.put(observed.object().id(), observed.object())));
    updates.accept(
        new Update.Whole(
            source.resource().kind(),
            listing.isPresent() ? Coverage.READ : Coverage.NOT_INSTALLED,
            listing.map(Source.Listing::objects).orElse(List.of())));
    return listing.map(Source.Listing::end);
  }

  /**
   * An API server that is starting leaves out of its discovery the CRDs that it has not yet read.
   */
  private boolean mayOnlySeemGone() {
    Instant now = Instant.now();
    missingSince = requireNonNullElse(missingSince, now);
    return wasServed && now.isBefore(missingSince.plus(START_UP_TIME));
  }

  private void follow(Position start) throws InterruptedException {
    Position position = start;
    while (true) {
      Instant began = Instant.now();
      try {
        position = source.watch(position, watcher());
      } finally {
        if (Instant.now().isAfter(began.plus(LONGEST_RETRY))) {
          recovered(FIRST_RETRY);
        }
      }
      Thread.sleep(FIRST_RETRY.toMillis());
    }
  }

  private Source.Watcher watcher() {
    return new Source.Watcher() {
      @Override
      public void put(Observed observed) {
        ClusterObject last = told.get(observed.object().id());
        boolean isNews = !observed.object().equals(last);
        ClusterObject object =
            last == null
                ? observed.object()
                : isNews ? Unchanged.reused(last, observed.object()) : last;
        if (isNews) {
          told.put(object.id(), object);
        }
        updates.accept(new Update.Put(new Observed(object, observed.version()), isNews));
      }

      @Override
      public void remove(ObjectId id) {
        told.remove(id);
        updates.accept(new Update.Removed(id));
      }
    };
  }

  /**
   * No plan pairs it with the policies of an earlier listing: only a failure ends a watch, and
   * {@link #failed} has then stopped the planning or dropped them.
   */
  private void tellDefinition(@Nullable PolicyDefinition definition) {
    if (definition == null) {
      return;
    }
    updates.accept(
        new Update.Whole(Kind.POLICY_DEFINITION, definition.coverage(), definition.objects()));
    if (definition.coverage() instanceof Coverage.Unknown unknown) {
      warn(
          Resource.POLICY_DEFINITION,
          unknown.reason(),
          "a deleted policy's keys stay meanwhile, so let the controller list them");
    }
  }

  private void recovered(Duration nextRetry) {
    retry = nextRetry;
    failingSince = null;
    complaint = "";
  }

  private void failed(ApiError error) {
    errors.accept(error);
    Instant now = Instant.now();
    failingSince = requireNonNullElse(failingSince, now);
    if (error.code() != ApiError.FORBIDDEN && now.isBefore(failingSince.plus(GRACE))) {
      updates.accept(new Update.Interrupted(source.resource().kind()));
      return;
    }
    tellUnknown(error.getMessage());
    if (!complaint.equals(error.getMessage())) {
      complaint = error.getMessage();
      warn(
          source.resource(),
          complaint,
          error.code() == ApiError.FORBIDDEN
              ? "let the controller list and watch them"
              : "check the API server");
    }
  }

  private static void warn(Resource resource, String reason, String remedy) {
    LOG.warning(
        TerminalText.safe(
            "not checked: %s: %s; %s, and it tries again by itself"
                .formatted(resource, reason, remedy)));
  }

  private void tellUnknown(String reason) {
    told.clear();
    updates.accept(
        new Update.Whole(source.resource().kind(), new Coverage.Unknown(reason), List.of()));
  }
}
