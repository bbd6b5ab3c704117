package dev.nameplate.inventory.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.cloudconfig.CloudConf;
import dev.nameplate.core.node.IpAddress;
import dev.nameplate.core.node.NodeAddress;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists a server's addresses as the cloud controller does under {@code [Networking]}. */
final class ServerAddresses {
  private final boolean withoutIpv6;
  private final List<String> publicNetworks;
  private final List<String> internalNetworks;
  private final List<IPAddress> sortOrder;

  ServerAddresses(CloudConf conf) {
    withoutIpv6 = conf.text("Networking", "ipv6-support-disabled").equals("true");
    publicNetworks = conf.list("Networking", "public-network-name");
    internalNetworks = conf.list("Networking", "internal-network-name");
    sortOrder =
        Arrays.stream(conf.text("Networking", "address-sort-order").split(",", -1))
            .map(range -> new IPAddressString(range.strip()))
            .filter(range -> range.isPrefixed() && range.isIPAddress())
            .map(range -> range.getAddress().toPrefixBlock())
            .toList();
  }

  List<NodeAddress> of(JsonNode server) {
    Set<NodeAddress> internal = new LinkedHashSet<>();
    Set<NodeAddress> others = new LinkedHashSet<>();
    add(others, NodeAddress.EXTERNAL_IP, server.path("accessIPv4"));
    add(others, NodeAddress.EXTERNAL_IP, server.path("accessIPv6"));
    String hostname = server.at("/metadata/hostname").asText("");
    if (!hostname.isEmpty()) {
      others.add(new NodeAddress(NodeAddress.HOSTNAME, hostname));
    }
    for (Map.Entry<String, JsonNode> network :
        server.path("addresses").propertyStream().sorted(Map.Entry.comparingByKey()).toList()) {
      for (JsonNode address : network.getValue()) {
        if (address.path("OS-EXT-IPS:type").asText().equals("floating")
            || publicNetworks.contains(network.getKey())) {
          add(others, NodeAddress.EXTERNAL_IP, address.path("addr"));
        } else if (internalNetworks.isEmpty() || internalNetworks.contains(network.getKey())) {
          add(internal, NodeAddress.INTERNAL_IP, address.path("addr"));
        }
      }
    }
    return Stream.concat(internal.stream(), others.stream()).sorted(this::compare).toList();
  }

  private void add(Set<NodeAddress> addresses, String type, JsonNode text) {
    IpAddress.parse(text.asText(""))
        .filter(ip -> !(withoutIpv6 && ip.isV6()))
        .ifPresent(ip -> addresses.add(new NodeAddress(type, ip.value())));
  }

  private int compare(NodeAddress first, NodeAddress second) {
    int rank = rank(first);
    int otherRank = rank(second);
    return rank == otherRank && rank < sortOrder.size()
        ? parsed(first).compareTo(parsed(second))
        : Integer.compare(rank, otherRank);
  }

  private int rank(NodeAddress address) {
    return IntStream.range(0, sortOrder.size())
        .filter(index -> address.isIp() && sortOrder.get(index).contains(parsed(address)))
        .findFirst()
        .orElse(sortOrder.size());
  }

  private static IPAddress parsed(NodeAddress address) {
    return new IPAddressString(address.address()).getAddress();
  }
}
