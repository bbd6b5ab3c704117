package dev.nameplate.core.keys;

import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.ObjectId;
import java.util.Map;
import java.util.Set;

/**
 * What we own on Nodes, by Node UID. It is kept where no kubelet can write, and outlives policies.
 * Nodes share a few shards, so that many cost one write.
 */
public record Records(Meta meta, Map<String, Set<Owned>> byNodeUid) implements ClusterObject {
  public static final String NAME_PREFIX = "nameplate-records-";
  private static final int SHARDS = 16;

  /** The namespace is the controller's, whichever that is, so the ID leaves it out. */
  public static ObjectId shardOf(String nodeUid) {
    return new ObjectId(
        Kind.RECORDS,
        "",
        NAME_PREFIX + Integer.toHexString(Math.floorMod(nodeUid.hashCode(), SHARDS)));
  }
}
