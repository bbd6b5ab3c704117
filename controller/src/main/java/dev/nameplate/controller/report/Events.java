package dev.nameplate.controller.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.api.ApiError;
import dev.nameplate.cluster.api.ApiServer;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.FindingCode;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.process.TerminalText;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.logging.Logger;

/**
 * Writes each finding as an Event, slowly and on a thread of its own. The name follows from the
 * finding, so neither a restart nor a second replica makes a duplicate.
 */
public final class Events implements Runnable {
  private static final Logger LOG = Logger.getLogger(Events.class.getName());

  /** The API server drops an Event an hour after its last write. */
  private static final Duration RENEWAL = Duration.ofMinutes(20);

  private static final Duration PAUSE = Duration.ofMillis(20);
  private static final int MOST_WAITING = 20_000;
  private static final int LONGEST_MESSAGE = 1024;

  private record Same(String uid, FindingCode code, String message) {}

  private record Note(Same same, Meta object, Finding finding, boolean renewal) {}

  private final BlockingQueue<Note> waiting = new LinkedBlockingQueue<>(MOST_WAITING);
  private final Map<Same, Instant> offered = new ConcurrentHashMap<>();
  private final ApiServer server;
  private final Metrics metrics;
  private final Set<Kind> elsewhere;
  private String complaint = "";

  /**
   * @param elsewhere the kinds that live in a management cluster, where we write nothing
   */
  public Events(ApiServer server, Metrics metrics, Set<Kind> elsewhere) {
    this.server = server;
    this.metrics = metrics;
    this.elsewhere = elsewhere;
  }

  void offer(Meta object, Finding finding, Instant now) {
    Same same = new Same(object.uid(), finding.code(), finding.message());
    Instant last = offered.get(same);
    if (last == null || now.isAfter(last.plus(RENEWAL))) {
      offered.put(same, now);
      if (!waiting.offer(new Note(same, object, finding, last != null))) {
        offered.remove(same);
      }
    }
  }

  void forgetOld(Instant now) {
    offered.values().removeIf(last -> now.isAfter(last.plus(RENEWAL.multipliedBy(2))));
  }

  @Override
  public void run() {
    try {
      while (true) {
        Note note = waiting.take();
        try {
          write(note);
        } catch (RuntimeException thrown) {
          failed(note, ApiError.of(thrown));
        }
        Thread.sleep(PAUSE.toMillis());
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private void write(Note note) {
    ObjectNode event = event(note);
    String collection =
        "/api/v1/namespaces/" + event.at("/metadata/namespace").asText() + "/events";
    try {
      server.create(collection, event).join();
      LOG.info(
          TerminalText.safe(
              note.object().id()
                  + ": "
                  + note.finding().code().id()
                  + ": "
                  + event.path("message").asText()));
    } catch (CompletionException refused) {
      if (ApiError.of(refused).code() != ApiError.CONFLICT) {
        throw refused;
      }
      if (note.renewal()) {
        server
            .patch(
                collection + "/" + event.at("/metadata/name").asText(),
                event.deepCopy().retain("lastTimestamp", "message"))
            .join();
      }
    }
  }

  private void failed(Note note, ApiError error) {
    metrics.apiError(error);
    offered.remove(note.same());
    if (complaint.isEmpty()) {
      complaint = error.getMessage();
      LOG.warning(
          TerminalText.safe(
              "an Event could not be written: "
                  + complaint
                  + "; 'nameplate audit' shows the same findings"));
    }
  }

  private ObjectNode event(Note note) {
    ObjectId id = note.object().id();
    Finding finding = note.finding();
    String namespace =
        id.kind() == Kind.RECORDS || elsewhere.contains(id.kind())
            ? server.namespace()
            : id.namespace();
    String time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    String message =
        finding.message()
            + "; "
            + finding.remedy()
            + (finding.evidence().isEmpty()
                ? ""
                : " (" + String.join("; ", finding.evidence()) + ")");
    ObjectNode event =
        JsonNodeFactory.instance
            .objectNode()
            .put("apiVersion", "v1")
            .put("kind", "Event")
            .put("type", finding.severity() == Severity.INFO ? "Normal" : "Warning")
            .put("reason", finding.code().id())
            .put("message", message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)))
            .put("firstTimestamp", time)
            .put("lastTimestamp", time)
            .put("count", 1);
    event.putObject("source").put("component", "nameplate");
    event
        .putObject("metadata")
        .put(
            "name",
            "nameplate."
                + UUID.nameUUIDFromBytes(
                    (note.object().uid() + finding.code().id() + finding.message())
                        .getBytes(UTF_8)))
        .put("namespace", namespace.isEmpty() ? "default" : namespace);
    event
        .putObject("involvedObject")
        .put("apiVersion", Resource.of(id.kind()).apiVersions().get(0))
        .put("kind", id.kind().label())
        .put("namespace", namespace)
        .put("name", id.name())
        .put("uid", note.object().uid());
    return event;
  }
}
