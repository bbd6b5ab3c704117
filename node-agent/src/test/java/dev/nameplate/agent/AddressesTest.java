package dev.nameplate.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.core.identity.NodeIps;
import dev.nameplate.core.node.IpAddress;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AddressesTest extends OnAMachine {
  private void has(String... ips) {
    addresses.clear();
    Stream.of(ips)
        .forEach(
            ip ->
                addresses.add(
                    new NodeIps.Local(new IpAddress(ip.replace("/32", "")), ip.endsWith("/32"))));
  }

  @Test
  void theNetworkDecidesWhateverTheOrderOfInterfaces() {
    for (List<String> order :
        List.of(List.of("192.0.2.5", "198.51.100.5"), List.of("198.51.100.5", "192.0.2.5"))) {
      has(order.toArray(String[]::new));
      assertThat(identify("--node-ip-cidr", "198.51.100.0/24").path("nodeIp").asText())
          .isEqualTo("198.51.100.5");
      assertThat(identify().has("nodeIp")).isFalse();
    }
  }

  @Test
  void dualStackFollowsTheOrderOfTheNetworks() {
    has("192.0.2.5", "2001:db8:1::5", "2001:db8:2::5");
    apply("--node-ip-cidr", "2001:db8:2::/64", "--node-ip-cidr", "192.0.2.0/24").orThrow();
    assertThat(host.kubeletArguments()).contains("--node-ip=2001:db8:2::5,192.0.2.5");
  }

  @Test
  void aVirtualIpIsNeverTakenByChance() {
    has("192.0.2.10", "192.0.2.21");
    assertThat(refused(3, "--node-ip-cidr", "192.0.2.0/24"))
        .contains("192.0.2.10, 192.0.2.21", "--node-ip-exclude");
    JsonNode identity =
        identify(
            "--node-ip-cidr",
            "192.0.2.0/24",
            "--node-ip-exclude",
            "192.0.2.10",
            "--external-cloud-provider");
    assertThat(identity.path("nodeIp").asText()).isEqualTo("192.0.2.21");
    assertThat(finding(identity, "node-ip-excluded")).contains("cloud controller");
    has("192.0.2.10/32", "192.0.2.21");
    assertThat(identify("--node-ip-cidr", "192.0.2.0/24").path("nodeIp").asText())
        .isEqualTo("192.0.2.21");
  }

  @Test
  void anEnrolledNodeKeepsItsAddressWhenNoneMatches() {
    has("198.51.100.5");
    join("--node-ip-cidr", "198.51.100.0/24");
    has();
    assertThat(apply("--node-ip-cidr", "198.51.100.0/24").status()).isEqualTo(1);
    assertThat(host.kubeletArguments()).contains("--node-ip=198.51.100.5");
  }
}
