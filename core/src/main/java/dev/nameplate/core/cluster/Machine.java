package dev.nameplate.core.cluster;

import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Machine of OpenShift's Machine API or of Cluster API.
 *
 * @param labels the Machine's own labels
 * @param declared what its spec wants on the Node
 * @param paused also when another API is authoritative for it
 * @param owner its OpenShift MachineSet
 * @param infrastructure its BareMetalHost (OpenShift) or Metal3Machine (Cluster API)
 * @param instanceId the ID that its provider will write, where the provider has recorded the VM
 * @param declaredNode the Node that an administrator named, or nothing
 * @param clusterName its Cluster API cluster, or nothing
 */
public record Machine(
    Meta meta,
    Map<String, String> labels,
    @Nullable ProviderId providerId,
    Keys declared,
    @Nullable NodeRef nodeRef,
    List<NodeAddress> addresses,
    String phase,
    boolean paused,
    boolean allowsDisruption,
    @Nullable ObjectId owner,
    @Nullable ObjectId infrastructure,
    @Nullable ProviderId instanceId,
    String declaredNode,
    String clusterName)
    implements ClusterObject {

  /** The UID is empty in Cluster API v1beta2. */
  public record NodeRef(String name, String uid) {
    public boolean isTo(String nodeName, String nodeUid) {
      return name.equals(nodeName) && (uid.isEmpty() || uid.equals(nodeUid));
    }
  }

  public boolean isClusterApi() {
    return id().kind() == Kind.CAPI_MACHINE;
  }
}
