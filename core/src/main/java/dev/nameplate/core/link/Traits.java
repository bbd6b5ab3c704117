package dev.nameplate.core.link;

import dev.nameplate.core.cluster.Host;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.identity.NodeNames;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.core.node.IpAddress;
import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.NodeName;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Scheme;
import dev.nameplate.core.node.SerialNumbers;
import dev.nameplate.core.node.WellKnown;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a Node, Machine or instance can be recognised by. Text that is not known is empty.
 *
 * @param nodeRef on a Node, itself; on a Machine, the Node that it points at
 * @param declaredNode the Node that an administrator named on a Machine
 */
public record Traits(
    Set<String> names,
    Set<IpAddress> ips,
    @Nullable ProviderId providerId,
    @Nullable HardwareUuid uuid,
    String hostUid,
    String serial,
    Set<String> macs,
    Machine.@Nullable NodeRef nodeRef,
    String declaredNode) {

  public static Traits of(Node node) {
    Map<String, String> labels = node.keys().labels();
    return new Traits(
        Set.of(node.name()),
        ips(internal(node.addresses())),
        node.providerId(),
        HardwareUuid.parse(node.systemUuid()).orElse(null),
        labels.getOrDefault(WellKnown.METAL3_UUID, ""),
        serial(labels.getOrDefault(WellKnown.SERIAL, "")),
        macs(Stream.ofNullable(labels.get(WellKnown.MAC))),
        new Machine.NodeRef(node.name(), node.meta().uid()),
        "");
  }

  public static Traits of(Machine machine, @Nullable BareMetal metal) {
    ProviderId id =
        machine.providerId() != null
            ? machine.providerId()
            : metal != null ? metal.providerId() : machine.instanceId();
    Stream<String> names = Stream.concat(Stream.of(machine.name()), dnsNames(machine.addresses()));
    if (metal == null) {
      return new Traits(
          names(names),
          ips(internal(machine.addresses())),
          id,
          uuid(id),
          "",
          "",
          Set.of(),
          machine.nodeRef(),
          machine.declaredNode());
    }
    Host.Hardware hardware = metal.hardware();
    return new Traits(
        names(Stream.concat(names, Stream.of(metal.host().name(), hardware.hostname()))),
        ips(Stream.concat(internal(machine.addresses()), hardware.ips().stream())),
        id,
        null,
        metal.host().meta().uid(),
        serial(Labels.sanitize(hardware.serial())),
        macs(Stream.concat(Stream.of(metal.host().bootMac()), hardware.macs().stream())),
        machine.nodeRef(),
        machine.declaredNode());
  }

  public static Traits of(Instance instance) {
    return new Traits(
        names(
            Stream.concat(
                Stream.concat(
                    Stream.of(instance.displayName(), instance.instanceId()),
                    derivedNames(instance)),
                dnsNames(instance.addresses()))),
        ips(internal(instance.addresses())),
        instance.providerId(),
        uuid(instance.providerId()),
        "",
        "",
        Set.of(),
        null,
        "");
  }

  /**
   * What the agent makes of the instance's name, also under the domains that Nova adds by default.
   */
  private static Stream<String> derivedNames(Instance instance) {
    List<String> domains =
        instance.providerId().scheme() == Scheme.OPENSTACK
            ? List.of("", ".novalocal", ".openstacklocal")
            : List.of("");
    return domains.stream()
        .flatMap(domain -> NodeNames.derive(instance.displayName() + domain).stream())
        .map(NodeName::value);
  }

  /** Index entries. Two parties with any evidence between them share at least one. */
  Set<String> tokens() {
    Set<String> tokens = new HashSet<>();
    for (String name : names) {
      tokens.add(name);
      tokens.add(DnsNames.firstLabel(name));
    }
    ips.forEach(ip -> tokens.add(ipToken(ip)));
    macs.forEach(mac -> tokens.add(macToken(mac)));
    if (providerId != null) {
      tokens.add(idToken(providerId));
    }
    if (uuid != null) {
      tokens.add(uuidToken(uuid));
    }
    if (!hostUid.isEmpty()) {
      tokens.add(hostToken(hostUid));
    }
    if (!serial.isEmpty()) {
      tokens.add(serialToken(serial));
    }
    if (nodeRef != null) {
      tokens.add(nodeRef.name());
    }
    if (!declaredNode.isEmpty()) {
      tokens.add(declaredNode);
    }
    return tokens;
  }

  static String ipToken(IpAddress ip) {
    return "ip " + ip;
  }

  static String idToken(ProviderId id) {
    return "id " + id.instanceKey();
  }

  static String uuidToken(HardwareUuid uuid) {
    return "uuid " + uuid.key();
  }

  static String hostToken(String hostUid) {
    return "host " + hostUid;
  }

  static String serialToken(String serial) {
    return "serial " + serial;
  }

  static String macToken(String mac) {
    return "mac " + mac;
  }

  private static @Nullable HardwareUuid uuid(@Nullable ProviderId id) {
    return id == null ? null : id.hardwareUuid().orElse(null);
  }

  private static Stream<String> internal(List<NodeAddress> addresses) {
    return addresses.stream()
        .filter(address -> address.type().equals(NodeAddress.INTERNAL_IP))
        .map(NodeAddress::address);
  }

  private static Stream<String> dnsNames(List<NodeAddress> addresses) {
    return addresses.stream().filter(address -> !address.isIp()).map(NodeAddress::address);
  }

  private static Set<String> names(Stream<String> names) {
    return names
        .map(DnsNames::canonical)
        .filter(name -> !name.isEmpty() && !DnsNames.firstLabel(name).equals("localhost"))
        .collect(Collectors.toUnmodifiableSet());
  }

  private static Set<IpAddress> ips(Stream<String> texts) {
    return texts
        .flatMap(text -> IpAddress.parse(text).stream())
        .collect(Collectors.toUnmodifiableSet());
  }

  private static Set<String> macs(Stream<String> texts) {
    return texts
        .map(text -> text.toLowerCase(Locale.ROOT).replace('-', ':'))
        .filter(mac -> !mac.isEmpty() && !mac.equals("00:00:00:00:00:00"))
        .collect(Collectors.toUnmodifiableSet());
  }

  private static String serial(String text) {
    return text.isEmpty() || SerialNumbers.isPlaceholder(text) ? "" : text.toLowerCase(Locale.ROOT);
  }
}
