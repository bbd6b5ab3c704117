package dev.nameplate.core.plan;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Lease;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.node.IpAddress;
import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a stock cloud controller would write on a Node that waits for one. */
record Initialization(List<Edit> edits, List<NodeAddress> addresses, List<Finding> findings) {
  static final Initialization NOTHING = new Initialization(List.of(), List.of(), List.of());
  private static final String NODE_IP = "alpha.kubernetes.io/provided-node-ip";

  /**
   * @param id the Node's providerID once this plan is carried out
   */
  static Initialization of(Linked linked, @Nullable ProviderId id, Cluster cluster, Instant now) {
    Node node = linked.node();
    if (!node.has(Taint.UNINITIALIZED) || Lease.cloudControllerRuns(cluster, now)) {
      return NOTHING;
    }
    if (cluster.isUnknown(Kind.LEASE)) {
      return refused(
          node,
          "Leases cannot be read, so a cloud controller may be running",
          "let Nameplate list Leases in every namespace");
    }
    Instance instance = linked.instance();
    if (instance == null || id == null || !id.sameInstance(instance.providerId())) {
      return refused(
          node,
          cluster.coverage(Kind.INSTANCE) instanceof Coverage.Unknown unknown
              ? "the look-up in the cloud failed: " + unknown.reason()
              : "no instance is proven to be this Node",
          "check the cloud credentials, and run nameplate-agent on the node so that it registers"
              + " with its providerID");
    }
    List<IpAddress> nodeIps =
        Arrays.stream(node.keys().annotations().getOrDefault(NODE_IP, "").split(",", -1))
            .flatMap(text -> IpAddress.parse(text).stream())
            .toList();
    if (!nodeIps.stream()
        .allMatch(ip -> instance.addresses().stream().anyMatch(address -> is(address, ip)))) {
      return refused(
          node,
          "kubelet's --node-ip is not one of the instance's addresses",
          "give kubelet a fixed address of the instance, not a virtual one");
    }
    List<Edit> edits = new ArrayList<>();
    topology(instance)
        .forEach(
            (name, value) -> {
              String has = node.keys().labels().get(name);
              if (!value.isEmpty() && !value.equals(has)) {
                edits.add(new Edit(Key.label(name), has, value, instance.id()));
              }
            });
    Key taint = Key.of(Taint.UNINITIALIZED);
    edits.add(new Edit(taint, node.keys().get(taint), null, instance.id()));
    List<NodeAddress> addresses = addresses(node, instance, nodeIps);
    return new Initialization(
        edits, addresses.equals(node.addresses()) ? List.of() : addresses, List.of());
  }

  private static SortedMap<String, String> topology(Instance instance) {
    String zone = Labels.sanitize(instance.zone());
    String region = Labels.sanitize(instance.region());
    String type = Labels.sanitize(instance.type());
    return new TreeMap<>(
        Map.of(
            Labels.ZONE,
            zone,
            Labels.BETA_ZONE,
            zone,
            Labels.REGION,
            region,
            Labels.BETA_REGION,
            region,
            Labels.INSTANCE_TYPE,
            type,
            Labels.BETA_INSTANCE_TYPE,
            type));
  }

  /**
   * The node IPs come first and displace others of their type. kubelet's host name stays if the
   * cloud gives none.
   */
  private static List<NodeAddress> addresses(
      Node node, Instance instance, List<IpAddress> nodeIps) {
    List<NodeAddress> chosen =
        nodeIps.stream()
            .flatMap(ip -> instance.addresses().stream().filter(address -> is(address, ip)))
            .toList();
    List<NodeAddress> addresses = new ArrayList<>(chosen);
    instance.addresses().stream()
        .filter(address -> chosen.stream().noneMatch(first -> first.type().equals(address.type())))
        .forEach(addresses::add);
    if (addresses.stream().noneMatch(Initialization::isHostname)) {
      node.addresses().stream().filter(Initialization::isHostname).limit(1).forEach(addresses::add);
    }
    return addresses;
  }

  private static boolean isHostname(NodeAddress address) {
    return address.type().equals(NodeAddress.HOSTNAME);
  }

  private static boolean is(NodeAddress address, IpAddress ip) {
    return address.isIp() && IpAddress.parse(address.address()).filter(ip::equals).isPresent();
  }

  private static Initialization refused(Node node, String cause, String remedy) {
    return new Initialization(
        List.of(),
        List.of(),
        List.of(
            Finding.of(ClusterCode.NODE_UNINITIALIZED, Severity.ERROR, cause, remedy)
                .about(node.id().toString())
                .withConsequence(
                    "the uninitialized taint stays, and ordinary pods cannot run on the Node")));
  }
}
