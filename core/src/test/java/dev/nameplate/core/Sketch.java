package dev.nameplate.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.cluster.Selector;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.keys.CarriedTemplate;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Builds a Node, Machine, MachineSet, policy or instance from just the fields that a test cares
 * about.
 */
public final class Sketch {
  public static final Instant NOW = Instant.parse("2027-01-01T12:00:00Z");
  public static final String ROLE = "node-role.kubernetes.io/infra";

  private final String name;
  private final Map<String, String> labels = new HashMap<>();
  private final List<Keys.ListedTaint> taints = new ArrayList<>();
  private final List<NodeAddress> addresses = new ArrayList<>();
  private ProviderId providerId;
  private String systemUuid = "";
  private String declaredNode = "";
  private String uid;
  private Machine.NodeRef nodeRef;
  private ObjectId owner;
  private Instant created = NOW.minusSeconds(3600);
  private boolean ready = true;
  private boolean consent;

  private Sketch(String name) {
    this.name = name;
    this.uid = "uid-" + name;
  }

  public static Sketch named(String name) {
    return new Sketch(name);
  }

  public static String uuid(String server) {
    return UUID.nameUUIDFromBytes(server.getBytes(UTF_8)).toString();
  }

  public Sketch id(String text) {
    providerId = new ProviderId(text);
    return this;
  }

  public Sketch server(String server) {
    return id("openstack:///" + uuid(server));
  }

  public Sketch hardware(String text) {
    systemUuid = text;
    return this;
  }

  public Sketch ip(String address) {
    return address(NodeAddress.INTERNAL_IP, address);
  }

  public Sketch address(String type, String address) {
    addresses.add(new NodeAddress(type, address));
    return this;
  }

  /**
   * On a Node its own; on the others, one that they want on a Node. An instance has it as metadata.
   */
  public Sketch label(String key, String value) {
    labels.put(key, value);
    return this;
  }

  public Sketch taint(String key, String effect) {
    taints.add(new Keys.ListedTaint(key, "", effect, ""));
    return this;
  }

  public Sketch declaring(String node) {
    declaredNode = node;
    return this;
  }

  public Sketch heldBy(String node) {
    nodeRef = new Machine.NodeRef(node, "uid-" + node);
    return this;
  }

  public Sketch inSet(String set) {
    owner = new ObjectId(Kind.MACHINE_SET, "ns", set);
    return this;
  }

  public Sketch uid(String text) {
    uid = text;
    return this;
  }

  public Sketch aged(Duration age) {
    created = NOW.minus(age);
    return this;
  }

  public Sketch notReady() {
    ready = false;
    return this;
  }

  public Sketch consenting() {
    consent = true;
    return this;
  }

  public Meta meta(Kind kind, String namespace) {
    return new Meta(new ObjectId(kind, namespace, name), uid, created, false);
  }

  public Node node() {
    return new Node(
        meta(Kind.NODE, ""), providerId, keys(), ready, List.copyOf(addresses), systemUuid, "");
  }

  public Machine machine() {
    return new Machine(
        meta(Kind.MACHINE, "ns"),
        Map.of(),
        providerId,
        keys(),
        nodeRef,
        List.copyOf(addresses),
        "Running",
        false,
        consent,
        owner,
        null,
        null,
        declaredNode,
        "");
  }

  public MachineSet set(CarriedTemplate carried) {
    return new MachineSet(
        meta(Kind.MACHINE_SET, "ns"), keys(), Map.of(), Map.of(), false, consent, carried);
  }

  public Policy policyFor(String glob) {
    return policy(new Policy.Match(List.of(glob), null, Map.of(), null));
  }

  public Policy policy(Policy.Match match) {
    return new Policy(meta(Kind.POLICY, ""), 1, match, false, keys(), consent, null);
  }

  public Instance instance(String server) {
    return new Instance(
        uuid(server),
        ProviderId.openStack("", uuid(server)),
        name,
        List.copyOf(addresses),
        "Hall B",
        "north",
        "m1.small",
        Map.copyOf(labels),
        created);
  }

  public static Selector selecting(String key, String value) {
    return new Selector(
        List.of(new Selector.Requirement(key, Selector.Operator.IN, List.of(value))));
  }

  private Keys keys() {
    return new Keys(labels, Map.of(), taints);
  }
}
