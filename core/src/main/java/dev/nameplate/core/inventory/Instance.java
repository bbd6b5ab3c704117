package dev.nameplate.core.inventory;

import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * A server as its cloud describes it.
 *
 * @param providerId the ID that the cloud's stock controller would write
 * @param displayName Nova's name, or EC2's private DNS name; neither is unique
 * @param addresses as the stock controller would list them on the Node
 * @param metadata Nova metadata or EC2 tags
 */
public record Instance(
    String instanceId,
    ProviderId providerId,
    String displayName,
    List<NodeAddress> addresses,
    String zone,
    String region,
    String type,
    Map<String, String> metadata,
    Instant created)
    implements ClusterObject {
  @Override
  public Meta meta() {
    return new Meta(new ObjectId(Kind.INSTANCE, "", instanceId), instanceId, created, false);
  }
}
