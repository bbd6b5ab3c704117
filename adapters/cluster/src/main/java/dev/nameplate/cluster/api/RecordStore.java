package dev.nameplate.cluster.api;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cluster.Observed;
import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.read.ObjectReader;
import dev.nameplate.cluster.stored.RecordsFormat;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.keys.Records;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Writes our records of ownership, to ConfigMaps in the controller's namespace. */
public final class RecordStore {
  private final ApiServer server;
  private final String collection;

  public RecordStore(ApiServer server, String namespace) {
    this.server = server;
    this.collection = Resource.RECORDS.path("v1", namespace);
  }

  /**
   * Sets some Nodes' entries in one shard, if the shard is still as the cluster has it, and gives
   * the new shard.
   *
   * @param keep which of the shard's other Node UIDs stay
   */
  public CompletableFuture<Observed> write(
      ObjectId shard, Map<String, Set<Owned>> entries, Predicate<String> keep, Cluster cluster) {
    if (cluster.find(shard, ClusterObject.Malformed.class).isPresent()) {
      return CompletableFuture.failedFuture(
          new ApiError(
              ApiError.UNREACHABLE, shard + " cannot be understood, and is not overwritten", null));
    }
    Optional<Records> stored = cluster.find(shard, Records.class);
    Map<String, Set<Owned>> all = new HashMap<>(stored.map(Records::byNodeUid).orElse(Map.of()));
    all.keySet().removeIf(keep.negate());
    all.putAll(entries);
    all.values().removeIf(Set::isEmpty);
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    object.set("data", RecordsFormat.write(all));
    if (stored.isPresent()) {
      return server
          .patch(collection + "/" + shard.name(), Patches.onlyAt(cluster.version(shard), object))
          .thenApply(version -> new Observed(new Records(stored.get().meta(), all), version));
    }
    object
        .put("apiVersion", "v1")
        .put("kind", "ConfigMap")
        .putObject("metadata")
        .put("name", shard.name())
        .putObject("labels")
        .put(RecordsFormat.LABEL, "true");
    return server
        .create(collection, object)
        .thenApply(
            created ->
                new Observed(
                    new Records(
                        new Meta(shard, created.at("/metadata/uid").asText(), Instant.EPOCH, false),
                        all),
                    ObjectReader.version(created)));
  }
}
