package dev.nameplate.core.cluster;

import dev.nameplate.core.keys.Key;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Taint;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Node. All but its name, taints and protected labels is its kubelet's own claim. */
public record Node(
    Meta meta,
    @Nullable ProviderId providerId,
    Keys keys,
    boolean ready,
    List<NodeAddress> addresses,
    String systemUuid,
    String machineId)
    implements ClusterObject {
  public static final Duration JOINING_TIME = Duration.ofMinutes(10);

  /** {@code namespace/name} of its OpenShift Machine, as nodelink writes it. */
  public static final String MACHINE_ANNOTATION = "machine.openshift.io/machine";

  public boolean isJoining(Instant now) {
    return !ready && now.isBefore(meta.created().plus(JOINING_TIME));
  }

  /** k3s and RKE2 annotate a Node for their own cloud controller, a moment after it registers. */
  public boolean showsBuiltInCloudController() {
    return keys.annotations().containsKey("k3s.io/hostname")
        || keys.annotations().containsKey("rke2.io/hostname");
  }

  public boolean has(Taint taint) {
    return keys.get(Key.of(taint)) != null;
  }
}
