package dev.nameplate.inventory.ec2;

import static java.util.Objects.requireNonNullElse;

import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.inventory.CloudError;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.InstanceNetworkInterface;
import software.amazon.awssdk.services.ec2.model.NetworkInterfaceStatus;

/** Describes an EC2 instance as the AWS cloud controller does. */
final class Ec2Instances {
  private Ec2Instances() {}

  static Instance of(software.amazon.awssdk.services.ec2.model.Instance ec2, String region) {
    String id = text(ec2.instanceId());
    String zone = ec2.placement() == null ? "" : text(ec2.placement().availabilityZone());
    ProviderId providerId = new ProviderId("aws:///" + zone + "/" + id);
    if (zone.isEmpty() || !providerId.isWellFormed()) {
      throw new CloudError(
          CloudError.Kind.MALFORMED, "EC2 sent an instance without an ID or a zone");
    }
    Map<String, String> tags = new HashMap<>();
    ec2.tags().forEach(tag -> tags.put(text(tag.key()), text(tag.value())));
    List<InstanceNetworkInterface> interfaces =
        ec2.networkInterfaces().stream()
            .filter(nic -> nic.status() == NetworkInterfaceStatus.IN_USE)
            .sorted(Comparator.comparingInt(Ec2Instances::deviceIndex))
            .toList();
    List<NodeAddress> addresses = new ArrayList<>();
    interfaces.forEach(
        nic ->
            nic.privateIpAddresses()
                .forEach(ip -> add(addresses, NodeAddress.INTERNAL_IP, ip.privateIpAddress())));
    // The controller lists IPv6 only when told to, which an instance without IPv4 needs.
    if (addresses.isEmpty()) {
      interfaces.forEach(
          nic ->
              nic.ipv6Addresses().stream()
                  .limit(1)
                  .forEach(ip -> add(addresses, NodeAddress.INTERNAL_IP, ip.ipv6Address())));
    }
    add(addresses, NodeAddress.EXTERNAL_IP, ec2.publicIpAddress());
    add(addresses, NodeAddress.INTERNAL_DNS, ec2.privateDnsName());
    add(addresses, NodeAddress.HOSTNAME, ec2.privateDnsName());
    add(addresses, NodeAddress.EXTERNAL_DNS, ec2.publicDnsName());
    // launchTime moves with each start of a stopped instance; its first interface stays attached.
    Instant created =
        Stream.concat(
                Stream.ofNullable(ec2.launchTime()),
                interfaces.stream()
                    .flatMap(nic -> Stream.ofNullable(nic.attachment()))
                    .flatMap(attachment -> Stream.ofNullable(attachment.attachTime())))
            .min(Comparator.naturalOrder())
            .orElse(Instant.EPOCH);
    return new Instance(
        id,
        providerId,
        text(ec2.privateDnsName()),
        List.copyOf(addresses),
        zone,
        region,
        text(ec2.instanceTypeAsString()),
        Map.copyOf(tags),
        created);
  }

  private static int deviceIndex(InstanceNetworkInterface nic) {
    return nic.attachment() == null
        ? Integer.MAX_VALUE
        : requireNonNullElse(nic.attachment().deviceIndex(), 0);
  }

  private static void add(List<NodeAddress> addresses, String type, @Nullable String address) {
    if (!text(address).isEmpty()) {
      addresses.add(new NodeAddress(type, text(address)));
    }
  }

  private static String text(@Nullable String value) {
    return requireNonNullElse(value, "");
  }
}
