package dev.nameplate.testbed.metadata;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Base64;
import java.util.Locale;

/** Metadata documents in the shape that the real services give them. */
public final class Documents {
  private Documents() {}

  /** {@code meta_data.json}, as Nova 26 writes it. */
  public static ObjectNode nova(String uuid, String name) {
    ObjectNode document = JsonNodeFactory.instance.objectNode().put("uuid", uuid);
    document.putObject("meta").put("role", "worker");
    document
        .put("hostname", name.toLowerCase(Locale.ROOT).replaceAll("[ _.]", "-") + ".novalocal")
        .put("name", name)
        .put("launch_index", 0)
        .put("availability_zone", "nova")
        .put("random_seed", Base64.getEncoder().encodeToString(new byte[512]))
        .put("project_id", "ab5313d00755476d8249771b3574015c");
    document.putArray("devices");
    document.putArray("dedicated_cpus");
    return document;
  }

  static String novaNetwork(String address) {
    return """
    {"links": [{"id": "tap1", "type": "ovs", "mtu": 1450, "ethernet_mac_address": "fa:16:3e:00:00:01"}],
     "networks": [{"id": "network0", "type": "ipv4", "link": "tap1", "ip_address": "%s",
                   "netmask": "255.255.255.0", "routes": [], "services": []}],
     "services": []}
    """
        .formatted(address);
  }

  static String ec2(String instanceId, String zone) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("accountId", "123456789012")
        .put("availabilityZone", zone)
        .put("instanceId", instanceId)
        .put("instanceType", "m5.large")
        .put("privateIp", "10.0.1.7")
        .put("region", zone.substring(0, zone.length() - 1))
        .put("version", "2017-09-30")
        .toString();
  }
}
