package dev.nameplate.core.identity;

import static java.util.stream.Collectors.joining;

import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.node.IpAddress;
import dev.nameplate.core.node.NodeAddress;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Picks the node's IP in each family by network, whatever the order of the interfaces. */
public final class NodeIps {
  /**
   * An address on one of the machine's interfaces.
   *
   * @param alone whether it has no subnet, as keepalived and kube-vip add a virtual IP
   */
  public record Local(IpAddress address, boolean alone) {}

  /** At most one address a family, or the reason for none. */
  record Choice(List<IpAddress> addresses, @Nullable Finding problem, boolean mayPass) {}

  private final List<IPAddress> networks;
  private final List<IPAddress> excluded;

  /**
   * @throws IllegalArgumentException for text that is neither a CIDR nor an address
   */
  public NodeIps(List<String> networks, List<String> excluded) {
    this.networks = networks.stream().map(NodeIps::network).toList();
    this.excluded = excluded.stream().map(NodeIps::network).toList();
  }

  /**
   * @throws IllegalArgumentException for text that is neither a CIDR nor an address
   */
  public static void check(String text) {
    var unused = network(text);
  }

  public boolean isWanted() {
    return !networks.isEmpty();
  }

  Choice choose(List<Local> local, List<NodeAddress> reported, List<IpAddress> pinned) {
    List<IpAddress> fixed =
        reported.stream()
            .filter(address -> address.type().equals(NodeAddress.INTERNAL_IP))
            .map(address -> new IpAddress(address.address()))
            .toList();
    List<IpAddress> chosen = new ArrayList<>();
    for (boolean v6 : networks.stream().map(IPAddress::isIPv6).distinct().toList()) {
      List<IPAddress> family = networks.stream().filter(network -> network.isIPv6() == v6).toList();
      List<IpAddress> best = inFirstOf(family, local.stream().map(Local::address).toList());
      best = best.isEmpty() ? inFirstOf(family, fixed) : best;
      best = preferring(best, Set.copyOf(fixed)::contains);
      best = preferring(best, pinned::contains);
      best = preferring(best, address -> !local.contains(new Local(address, true)));
      if (best.size() != 1) {
        return new Choice(List.of(), problem(family, best), best.isEmpty());
      }
      chosen.add(best.get(0));
    }
    return new Choice(List.copyOf(chosen), null, false);
  }

  /** The machine's own addresses that were ruled out by name. */
  List<IpAddress> excludedAmong(List<Local> local) {
    return local.stream()
        .map(Local::address)
        .filter(address -> contains(excluded, address))
        .toList();
  }

  private List<IpAddress> inFirstOf(List<IPAddress> family, List<IpAddress> addresses) {
    return family.stream()
        .map(
            network ->
                addresses.stream()
                    .filter(
                        address ->
                            contains(List.of(network), address) && !contains(excluded, address))
                    .distinct()
                    .sorted(Comparator.comparing(IpAddress::value))
                    .toList())
        .filter(matches -> !matches.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static List<IpAddress> preferring(
      List<IpAddress> addresses, Predicate<IpAddress> better) {
    List<IpAddress> preferred = addresses.stream().filter(better).toList();
    return preferred.isEmpty() ? addresses : preferred;
  }

  private static Finding problem(List<IPAddress> family, List<IpAddress> matches) {
    String networks = family.stream().map(IPAddress::toCanonicalString).collect(joining(" or "));
    return matches.isEmpty()
        ? AgentCode.NODE_IP_UNDECIDED.error(
            "this machine has no address in " + networks, "check --node-ip-cidr and the network")
        : AgentCode.NODE_IP_UNDECIDED.error(
            "this machine has several addresses in "
                + networks
                + ": "
                + matches.stream().map(IpAddress::value).collect(joining(", ")),
            "name the virtual ones in --node-ip-exclude, or narrow --node-ip-cidr");
  }

  private static boolean contains(List<IPAddress> networks, IpAddress address) {
    return networks.stream()
        .anyMatch(network -> network.contains(new IPAddressString(address.value()).getAddress()));
  }

  private static IPAddress network(String text) {
    IPAddress network = new IPAddressString(text).getAddress();
    if (network == null || IpAddress.parse(text.replaceFirst("/[0-9]+$", "")).isEmpty()) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a network; write it like 192.0.2.0/24 or 2001:db8::/64");
    }
    return network.toPrefixBlock();
  }
}
