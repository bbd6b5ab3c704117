package dev.nameplate.e2e.chaos;

import static dev.nameplate.e2e.objects.Parts.CONSENT;
import static dev.nameplate.e2e.objects.Parts.INFRA;
import static dev.nameplate.e2e.objects.Parts.ip;
import static dev.nameplate.e2e.objects.Parts.label;
import static dev.nameplate.e2e.objects.Parts.onOpenStack;
import static dev.nameplate.e2e.objects.Parts.ownedBy;
import static dev.nameplate.e2e.objects.Parts.systemUuid;
import static dev.nameplate.e2e.objects.Parts.taint;
import static dev.nameplate.e2e.objects.Parts.template;
import static dev.nameplate.e2e.objects.Parts.uuid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.e2e.objects.Api;
import dev.nameplate.e2e.objects.Item;
import dev.nameplate.e2e.objects.Type;
import dev.nameplate.e2e.objects.Waiting;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Nodes that come and go, edits to MachineSets and policies, impostors, and a rival writer. */
final class Workload {
  static final String IMPOSTOR = "impostor-";
  static final String STRANGER = "stranger";
  static final String RIVAL = "rival-";
  static final String CONSENTING = "set0-";
  static final String EVICTION = "evict";
  static final String POOL_ROLE = "node-role.kubernetes.io/pooled";
  static final String CLAIMED_ROLE = "node-role.kubernetes.io/claimed";
  private static final int SETS = 5;
  private static final int POLICIES = 3;

  private final Api api;
  private final Random random;
  private final FakeOpenStack nova;
  private final String[] owners = new String[SETS];
  private final int[] revisions = new int[SETS];
  private final boolean[] hasOffspring = new boolean[SETS];
  private final List<String> members = new ArrayList<>();
  private final Deque<String> intruders = new ArrayDeque<>();
  private int serial;

  Workload(Api api, FakeOpenStack nova, long seed) {
    this.api = api;
    this.nova = nova;
    this.random = new Random(seed);
  }

  void populate(int nodes) {
    api.create(Type.POOL, "pooled", "spec: {nodeSelector: {matchLabels: {" + POOL_ROLE + ": ''}}}");
    for (int set = 0; set < SETS; set++) {
      owners[set] =
          ownedBy(
              api.create(
                  Type.MACHINE_SET,
                  "set" + set,
                  template(declared(set)),
                  set == 0 ? CONSENT : "{}"));
    }
    IntStream.range(0, nodes).forEach(index -> join());
  }

  /** One seeded step. It is repeated until the API server has taken it. */
  void step() {
    int roll = random.nextInt(200);
    String member = members.get(random.nextInt(members.size()));
    if (roll < 40) {
      leave(member);
      join();
    } else if (roll < 55) {
      remove(Type.NODE, member);
      register(member);
    } else if (roll < 70) {
      intrude(member);
    } else if (roll < 73) {
      editSet(random.nextInt(SETS));
    } else if (roll < 76) {
      putPolicy(random.nextInt(POLICIES), "r" + serial++);
    } else if (roll < 77) {
      remove(Type.POLICY, "policy" + random.nextInt(POLICIES));
    } else {
      rival(member);
    }
  }

  /** Sends the intruders away, and gives the sets and policies their last form. */
  void finish() {
    while (!intruders.isEmpty()) {
      expel();
    }
    // Keys that wait for consent can hold a providerID back too.
    IntStream.range(1, SETS).filter(set -> revisions[set] % 4 == 2).forEach(this::editSet);
    IntStream.range(0, POLICIES).forEach(policy -> putPolicy(policy, "last"));
  }

  /** Everything in which the cluster is not yet as it was declared. */
  List<String> differences() {
    Map<String, JsonNode> machines = new HashMap<>();
    api.list(Type.MACHINE)
        .forEach(machine -> machines.put(machine.at("/metadata/name").asText(), machine));
    List<JsonNode> nodes = api.list(Type.NODE);
    List<String> differences =
        new ArrayList<>(
            nodes.size() == members.size()
                ? List.of()
                : List.of(nodes.size() + " Nodes, not " + members.size()));
    for (JsonNode node : nodes) {
      String name = node.at("/metadata/name").asText();
      int set = setOf(name);
      JsonNode declared = Api.merged(declared(set));
      Map<String, String> wanted = Item.map(declared.at("/spec/metadata/labels"));
      Set<String> wantedTaints = new TreeSet<>(Item.taints(declared));
      wanted.values().removeIf("null"::equals);

      if (set < POLICIES) {
        wanted.put("policy" + set, "last");
        wantedTaints.add("policy=last:NoSchedule");
      }
      Map<String, String> labels = Item.map(node.at("/metadata/labels"));
      labels.keySet().removeIf(key -> key.startsWith(RIVAL));
      Set<String> taints =
          Item.taints(node).stream()
              .filter(taint -> !taint.startsWith(RIVAL))
              .collect(Collectors.toCollection(TreeSet::new));
      List<Object> has =
          List.of(labels, taints, machines.get(name).at("/status/nodeRef/uid").asText());
      List<Object> should = List.of(wanted, wantedTaints, node.at("/metadata/uid").asText());
      if (!has.equals(should) || !node.at("/spec").has("providerID")) {
        differences.add(
            name
                + " has "
                + has
                + " and the ID '"
                + node.at("/spec/providerID").asText()
                + "', not "
                + should);
      }
    }
    return differences;
  }

  private static int setOf(String member) {
    return member.charAt("set".length()) - '0';
  }

  /** Odd revisions add a label, and every fourth one asks for two disruptive keys. */
  private String declared(int set) {
    int revision = revisions[set];
    boolean disruptive = revision % 4 == 2;
    return "spec: {metadata: {labels: {revision: r%d, odd: %s, %s: '', %s: %s}}, taints: [{key: revision, value: r%d, effect: NoSchedule}%s]}"
        .formatted(
            revision,
            revision % 2 == 1 ? "'yes'" : "null",
            INFRA,
            POOL_ROLE,
            disruptive ? "''" : "null",
            revision,
            disruptive ? ", {key: " + EVICTION + ", effect: NoExecute}" : "");
  }

  /**
   * A Machine born from a template that came and went unseen looks as if its values were its own.
   * That is a documented limit, so such a template is left standing until it is recorded.
   */
  private void editSet(int set) {
    if (hasOffspring[set]) {
      Item item = api.item(Type.MACHINE_SET, "set" + set);
      String recorded = "\"label revision\":\"r" + revisions[set] + "\"";
      await()
          .ignoreExceptions()
          .atMost(Duration.ofMinutes(3))
          .until(() -> item.annotations().toString().contains(recorded));
    }
    hasOffspring[set] = false;
    revisions[set]++;
    insist(() -> api.item(Type.MACHINE_SET, "set" + set).patch(template(declared(set))));
  }

  /**
   * A Machine that is born with disruptive keys would have its ID held for good, so only the
   * consenting set's are.
   */
  private void join() {
    int set = random.nextInt(SETS);
    String name = "set" + (revisions[set] % 4 == 2 ? 0 : set) + "-" + serial++;
    createMachine(name);
    nova.add(uuid(name), name, "192.0.2.1");
    members.add(name);
    register(name);
  }

  private void createMachine(String name) {
    hasOffspring[setOf(name)] = true;
    ObjectNode spec = Api.merged(declared(setOf(name)));
    spec.withObject("/spec/metadata/labels").removeNulls();
    insist(() -> api.machine(name, owners[setOf(name)], onOpenStack(name), spec.toString()));
    insist(() -> api.item(Type.MACHINE, name).patchStatus(addressOf(name)));
  }

  private void register(String name) {
    String evidence =
        List.of(onOpenStack(name), systemUuid(uuid(name).toUpperCase(Locale.ROOT)), addressOf(name))
            .get(random.nextInt(3));
    insist(() -> api.node(name, evidence, label(RIVAL + "born", "yes")));
  }

  private static String addressOf(String name) {
    return ip("2001:db8::" + uuid(name).substring(0, 4) + ":" + uuid(name).substring(4, 8));
  }

  private void leave(String member) {
    members.remove(member);
    remove(Type.NODE, member);
    remove(Type.MACHINE, member);
    nova.remove(uuid(member));
  }

  /** A second claimant of a Machine, or another stack's Node with a Machine's name and address. */
  private void intrude(String victim) {
    String name =
        random.nextBoolean()
            ? IMPOSTOR + (setOf(victim) == 0 ? CONSENTING : "") + serial++
            : "set1-" + serial++;
    if (name.startsWith(IMPOSTOR)) {
      insist(() -> api.node(name, onOpenStack(victim), label("claim", "true")));
    } else {
      createMachine(name);
      insist(
          () ->
              api.node(
                  name, addressOf(name), systemUuid(uuid("not " + name)), label(STRANGER, "yes")));
    }
    intruders.add(name);
    if (intruders.size() > 10) {
      expel();
    }
  }

  private void expel() {
    String name = intruders.remove();
    remove(Type.NODE, name);
    remove(Type.MACHINE, name);
  }

  private void putPolicy(int index, String value) {
    String spec =
        "spec: {match: {names: ['set%d-?*']}, labels: {policy%d: %s}}"
            .formatted(index, index, value);
    String taint = taint("policy", value, "NoSchedule");
    insist(() -> api.policy("policy" + index, spec, taint));
    insist(() -> api.item(Type.POLICY, "policy" + index).patch(spec, taint));
    insist(
        () ->
            api.policy(
                "claims",
                "spec: {match: {nodeSelector: {matchLabels: {claim: 'true'}}}, labels: {"
                    + CLAIMED_ROLE
                    + ": ''}}"));
  }

  private void rival(String member) {
    String key = RIVAL + random.nextInt(6);
    insist(
        () -> {
          Item item = api.item(Type.NODE, member);
          ObjectNode node = (ObjectNode) item.get();
          if (!node.at("/metadata/labels").has(key)) {
            node.withObject("/metadata/labels").put(key, "yes");
            node.withArray("/spec/taints").addObject().put("key", key).put("effect", "NoSchedule");
            api.send("PUT", item.path(), node);
          }
        });
  }

  private void remove(Type type, String name) {
    insist(() -> api.item(type, name).delete());
  }

  /** A step that was taken already, or whose object or CRD has gone, counts as done. */
  static void insist(Runnable request) {
    Waiting.eventually(
        () -> {
          try {
            request.run();
          } catch (RuntimeException failure) {
            assertThat(failure)
                .isInstanceOfSatisfying(
                    Api.Refused.class,
                    refused ->
                        assertThat(refused.code).as(refused.getMessage()).isIn(404, 405, 409));
          }
        });
  }
}
