package dev.nameplate.cli.fix;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cluster.api.ApiServer;
import dev.nameplate.cluster.api.Patches;
import dev.nameplate.cluster.stored.CarriedTemplateFormat;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.plan.Brakes;
import dev.nameplate.core.plan.Change;
import dev.nameplate.process.JsonOutput;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reverts a journal's writes, with the same brakes and preconditions as made them. */
final class Undoer {
  private final ApiServer server;
  private final List<JournalFormat.Entry> entries;
  private final boolean allowDisruption;
  private final Rounds rounds;
  private final Queue<Reversal> made = new ConcurrentLinkedQueue<>();

  Undoer(
      ApiServer server, List<JournalFormat.Entry> entries, boolean allowDisruption, Rounds rounds) {
    this.server = server;
    this.entries = entries;
    this.allowDisruption = allowDisruption;
    this.rounds = rounds;
  }

  List<Reversal> made() {
    return made.stream().sorted(Comparator.comparing(Reversal::id)).toList();
  }

  /** As if each Node had its turn to be disrupted. */
  List<Reversal> preview(Cluster cluster) {
    return bySubject(cluster, node -> true).values().stream().flatMap(List::stream).toList();
  }

  void round(Cluster cluster) {
    Map<ObjectId, Runnable> jobs = new LinkedHashMap<>();
    bySubject(cluster, node -> rounds.isOpen(node.id()) && rounds.admit(node, cluster))
        .forEach(
            (subject, reversals) -> {
              List<Reversal> due =
                  reversals.stream().filter(reversal -> !reversal.reverts().isEmpty()).toList();
              if (!due.isEmpty() && rounds.isOpen(subject)) {
                jobs.put(
                    subject,
                    () -> due.forEach(reversal -> write(reversal, cluster.version(reversal.id()))));
              }
            });
    rounds.send(jobs);
  }

  private Map<ObjectId, List<Reversal>> bySubject(Cluster cluster, Predicate<Node> hasTurn) {
    Brakes brakes = new Brakes(cluster, Instant.now());
    Map<ObjectId, List<Reversal>> groups =
        Reversal.of(entries, cluster).stream()
            .collect(
                Collectors.groupingBy(Undoer::subject, LinkedHashMap::new, Collectors.toList()));
    groups.replaceAll(
        (subject, reversals) -> {
          Map<Key, String> held =
              cluster
                  .find(subject, Node.class)
                  .map(node -> held(node, reversals, brakes, hasTurn))
                  .orElse(Map.of());
          return reversals.stream().map(reversal -> reversal.holding(held)).toList();
        });
    return groups;
  }

  /** A Machine goes with the Node that nodelink copies its keys to. */
  private static ObjectId subject(Reversal reversal) {
    if (!reversal.node().isEmpty()) {
      return ObjectId.node(reversal.node());
    }
    return reversal.object() instanceof Machine machine && machine.nodeRef() != null
        ? ObjectId.node(machine.nodeRef().name())
        : reversal.id();
  }

  private Map<Key, String> held(
      Node node, List<Reversal> reversals, Brakes brakes, Predicate<Node> hasTurn) {
    List<Edit> edits =
        reversals.stream()
            .flatMap(reversal -> reversal.keyEdits().stream())
            .filter(edit -> !Objects.equals(edit.to(), node.keys().get(edit.key())))
            .filter(edit -> edit.source().equals(node.id()) || edit.to() != null)
            .toList();
    Map<Key, String> disruptive = new HashMap<>(brakes.disruptive(node, edits));
    if (!allowDisruption && reversals.stream().noneMatch(Reversal::consented)) {
      disruptive.replaceAll(
          (key, effect) -> "to take it back would " + effect + "; give --allow-disruption");
    } else if (disruptive.isEmpty() || hasTurn.test(node)) {
      return Map.of();
    }
    return disruptive;
  }

  private void write(Reversal reversal, String planned) {
    String path = Patches.path(reversal.id());
    String version = planned;
    List<Edit> edits = reversal.keyEdits();
    if (!edits.isEmpty()) {
      Change change =
          reversal.object() instanceof Machine machine
              ? new Change.OfMachine(machine, null, edits)
              : new Change.OfNode((Node) requireNonNull(reversal.object()), null, edits);
      version = patch(path, version, Patches.of(change, Instant.now()));
    }
    for (Write.Field field : reversal.reverts()) {
      ObjectNode patch = JsonOutput.object();
      if (field.name().equals(Write.NODE_REF)) {
        patch.putObject("status").set("nodeRef", nodeRef(field.after()));
        version = patch(path + "/status", version, patch);
      } else if (field.name().equals(Write.TEMPLATE_RECORD)) {
        patch
            .withObject("/metadata/annotations")
            .put(CarriedTemplateFormat.ANNOTATION, field.after());
        version = patch(path, version, patch);
      }
    }
    made.add(reversal);
  }

  private String patch(String path, String version, ObjectNode patch) {
    return server.patch(path, Patches.onlyAt(version, patch)).join();
  }

  private static JsonNode nodeRef(@Nullable String value) {
    if (value == null) {
      return JsonNodeFactory.instance.nullNode();
    }
    int slash = value.lastIndexOf('/');
    String uid = value.substring(slash + 1);
    return JsonOutput.object()
        .put("kind", "Node")
        .put("name", value.substring(0, slash))
        .put("uid", uid.isEmpty() ? null : uid);
  }
}
