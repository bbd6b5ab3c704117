package dev.nameplate.core.identity;

import static java.util.stream.Collectors.joining;

import dev.nameplate.core.node.IpAddress;
import dev.nameplate.core.node.NodeName;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Taint;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** What kubelet is handed, on top of the operator's own settings. Every value is plain text. */
public record Registration(
    NodeName name,
    @Nullable ProviderId providerId,
    List<IpAddress> nodeIps,
    SortedMap<String, String> labels,
    List<Taint> taints,
    boolean externalCloudProvider) {
  public String nodeIpList() {
    return nodeIps.stream().map(IpAddress::value).collect(joining(","));
  }

  public List<String> labelPairs() {
    return labels.entrySet().stream()
        .map(label -> label.getKey() + "=" + label.getValue())
        .toList();
  }
}
