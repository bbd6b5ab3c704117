package dev.nameplate.core.identity;

import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.NodeName;
import dev.nameplate.core.node.ProviderId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who a node is, with the source of each value.
 *
 * @param otherNames the names that lost
 */
public record Identity(
    Platform platform,
    @Nullable Sourced<String> instanceId,
    Sourced<NodeName> nodeName,
    List<Sourced<String>> otherNames,
    @Nullable Sourced<ProviderId> providerId,
    Map<Placement, Sourced<String>> placement,
    List<NodeAddress> addresses,
    Registration registration,
    List<Finding> findings) {}
