package dev.nameplate.e2e.objects;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One object. Every getter reads it afresh from the API server. */
public record Item(Api api, Type type, String name) {
  public String path() {
    return type.collection() + "/" + name;
  }

  public JsonNode get() {
    return api.get(path());
  }

  /** The text at a JSON pointer, or nothing. */
  public String at(String pointer) {
    return get().at(pointer).asText();
  }

  public String uid() {
    return at("/metadata/uid");
  }

  public String providerId() {
    return at("/spec/providerID");
  }

  public String nodeRef() {
    return at("/status/nodeRef/name");
  }

  public Map<String, String> labels() {
    return map(get().at("/metadata/labels"));
  }

  public Map<String, String> annotations() {
    return map(get().at("/metadata/annotations"));
  }

  public List<String> taints() {
    return taints(get());
  }

  /** As {@code key=value:effect}, without the one that the API server gives every new Node. */
  public static List<String> taints(JsonNode object) {
    return object
        .at("/spec/taints")
        .valueStream()
        .filter(taint -> !taint.path("key").asText().equals("node.kubernetes.io/not-ready"))
        .map(
            taint ->
                taint.path("key").asText()
                    + (taint.has("value") ? "=" + taint.path("value").asText() : "")
                    + ":"
                    + taint.path("effect").asText())
        .toList();
  }

  public static Map<String, String> map(JsonNode field) {
    Map<String, String> map = new TreeMap<>();
    field.properties().forEach(entry -> map.put(entry.getKey(), entry.getValue().asText()));
    return map;
  }

  /** Its Events, each as {@code reason: message}. */
  public List<String> events() {
    return api.get("/api/v1/events?fieldSelector=involvedObject.uid%3D" + uid())
        .path("items")
        .valueStream()
        .map(event -> event.path("reason").asText() + ": " + event.path("message").asText())
        .toList();
  }

  /** Waits for an Event with this finding code, and gives its text. */
  public String finding(String code) {
    Waiting.eventually(
        () ->
            assertThat(events())
                .as("the Events of " + name)
                .anyMatch(event -> event.startsWith(code + ":")));
    return events().stream().filter(event -> event.startsWith(code + ":")).collect(joining("\n"));
  }

  public Item awaitLabel(String key, String value) {
    Waiting.eventually(() -> assertThat(labels()).as(name).containsEntry(key, value));
    return this;
  }

  public Item awaitNoLabel(String key) {
    Waiting.eventually(() -> assertThat(labels()).as(name).doesNotContainKey(key));
    return this;
  }

  public Item awaitValue(String pointer, String value) {
    Waiting.eventually(() -> assertThat(at(pointer)).as(name + pointer).isEqualTo(value));
    return this;
  }

  public Item awaitNodeRef(Item node) {
    return awaitValue("/status/nodeRef/uid", node.uid());
  }

  /** A JSON merge patch: null removes a key, and a list replaces the old one. */
  public Item patch(String... parts) {
    api.send("PATCH", path(), Api.merged(parts));
    return this;
  }

  public Item patchStatus(String... parts) {
    api.send("PATCH", path() + "/status", Api.merged(parts));
    return this;
  }

  public void delete() {
    api.send("DELETE", path(), null);
  }
}
