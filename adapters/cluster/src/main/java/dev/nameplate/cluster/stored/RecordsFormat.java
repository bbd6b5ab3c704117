package dev.nameplate.cluster.stored;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.keys.Records;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The data of a ConfigMap of records. Nodes that own the same keys share one entry. */
public final class RecordsFormat {
  public static final String LABEL = "nameplate.dev/records";

  private RecordsFormat() {}

  public static Records read(Meta meta, JsonNode data) {
    StoredJson.requireKnown(data.path("version"), "the record");
    Map<String, Set<Owned>> byNodeUid = new HashMap<>();
    for (JsonNode group : StoredJson.parse(data.path("records").asText(), "the record")) {
      Set<Owned> owned =
          group
              .path("keys")
              .valueStream()
              .map(RecordsFormat::owned)
              .collect(Collectors.toUnmodifiableSet());
      group.path("nodeUids").forEach(uid -> byNodeUid.put(uid.asText(), owned));
    }
    return new Records(meta, byNodeUid);
  }

  public static ObjectNode write(Map<String, Set<Owned>> byNodeUid) {
    ArrayNode groups = StoredJson.MAPPER.createArrayNode();
    Map<Set<Owned>, ArrayNode> uids = new HashMap<>();
    new TreeMap<>(byNodeUid)
        .forEach(
            (uid, owned) -> uids.computeIfAbsent(owned, keys -> addGroup(groups, keys)).add(uid));
    return StoredJson.MAPPER
        .createObjectNode()
        .put("version", StoredJson.VERSION)
        .put("records", groups.toString());
  }

  private static ArrayNode addGroup(ArrayNode groups, Set<Owned> owned) {
    ObjectNode group = groups.addObject();
    ArrayNode keys = group.putArray("keys");
    owned.stream()
        .sorted(Comparator.comparing(Owned::key).thenComparing(Owned::value))
        .forEach(
            entry -> {
              ObjectNode json =
                  keys.addObject().put("key", entry.key().toString()).put("value", entry.value());
              Owned.Grant grant = entry.grant();
              if (grant != null) {
                json.put("policy", grant.policy())
                    .put("definitionUid", grant.definitionUid())
                    .put("selector", grant.selector())
                    .put("allowedDisruption", grant.allowedDisruption());
              }
            });
    return group.putArray("nodeUids");
  }

  private static Owned owned(JsonNode json) {
    return new Owned(
        Key.parse(json.path("key").asText()),
        json.path("value").asText(),
        json.has("policy")
            ? new Owned.Grant(
                json.path("policy").asText(),
                json.path("definitionUid").asText(),
                json.path("selector").asText(),
                json.path("allowedDisruption").asBoolean())
            : null);
  }
}
