package dev.nameplate.metadata.host;

import dev.nameplate.core.identity.NodeIps;
import dev.nameplate.core.node.IpAddress;
import java.net.Inet4Address;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A machine's network interfaces. */
public record Interfaces(Host host) {
  private static final String FOLDER = "sys/class/net/";

  /** The MAC of the first interface that is a device. A bond hides its members' own. */
  public Optional<String> firstPhysicalMac() {
    return host.list(FOLDER).stream()
        .filter(name -> host.has(FOLDER + name + "/device"))
        .flatMap(
            name ->
                Stream.of("/bonding_slave/perm_hwaddr", "/address")
                    .map(file -> host.attribute(FOLDER + name + file)))
        .map(mac -> mac.toLowerCase(Locale.ROOT))
        .filter(
            mac -> mac.matches("[0-9a-f]{2}(:[0-9a-f]{2}){5}") && !mac.equals("00:00:00:00:00:00"))
        .findFirst();
  }

  /** Those that are up and lead off the machine. On any other, a pod could pose as the platform. */
  public List<String> uplinks() {
    return host.list(FOLDER).stream()
        .filter(
            name ->
                name.matches("[A-Za-z0-9_.-]+")
                    && !host.attribute(FOLDER + name + "/operstate").equals("down"))
        .filter(name -> leadsToDevice(name, 4))
        .toList();
  }

  private boolean leadsToDevice(String name, int depth) {
    // An Open vSwitch bridge, such as OpenShift's br-ex, shows no lower interface but takes its
    // MAC.
    return host.has(FOLDER + name + "/device")
        || firstPhysicalMac().equals(Optional.of(host.attribute(FOLDER + name + "/address")))
        || (depth > 0
            && host.list(FOLDER + name).stream()
                .anyMatch(
                    entry ->
                        entry.startsWith("lower_")
                            && leadsToDevice(entry.substring("lower_".length()), depth - 1)));
  }

  /** The addresses of the running system; no file lists them. */
  public static List<NodeIps.Local> addressesOfThisSystem() {
    try {
      return NetworkInterface.networkInterfaces()
          .flatMap(link -> link.getInterfaceAddresses().stream())
          .filter(
              entry ->
                  !entry.getAddress().isLoopbackAddress()
                      && !entry.getAddress().isLinkLocalAddress())
          .flatMap(
              entry ->
                  IpAddress.parse(entry.getAddress().getHostAddress())
                      .map(ip -> new NodeIps.Local(ip, isAlone(entry)))
                      .stream())
          .toList();
    } catch (SocketException noneConfigured) {
      return List.of();
    }
  }

  private static boolean isAlone(InterfaceAddress entry) {
    return entry.getNetworkPrefixLength()
        == (entry.getAddress() instanceof Inet4Address ? 32 : 128);
  }
}
