package dev.nameplate.e2e.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.e2e.objects.Item;
import dev.nameplate.e2e.objects.Parts;
import dev.nameplate.testbed.TestCluster;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Holds every version of every Node and Machine against the promises. It knows the truth from the
 * workload's names alone, and shares no code with the controller.
 */
final class Checker {
  private final Map<String, Set<String>> foreignKeys = new HashMap<>();
  private final Set<String> violations = new LinkedHashSet<>();
  private int versions;

  synchronized void node(JsonNode node) {
    versions++;
    String name = node.at("/metadata/name").asText();
    String id = node.at("/spec/providerID").asText();
    Set<String> keys = new TreeSet<>(Item.map(node.at("/metadata/labels")).keySet());
    keys.addAll(Item.taints(node));
    boolean impostor = name.startsWith(Workload.IMPOSTOR);
    boolean stranger = keys.contains(Workload.STRANGER);

    require(
        id.isEmpty() || impostor || (!stranger && id.equals("openstack:///" + Parts.uuid(name))),
        name,
        "has the wrong providerID " + id);
    require(!keys.contains(Workload.CLAIMED_ROLE), name, "won a role by its own label");
    require(
        !(impostor || stranger) || keys.stream().noneMatch(key -> key.startsWith("node-role.")),
        name,
        "won a role that is another's");
    require(
        name.contains(Workload.CONSENTING)
            || (!keys.contains(Workload.POOL_ROLE)
                && !keys.contains(Workload.EVICTION + ":NoExecute")),
        name,
        "was disrupted without consent");

    keys.removeIf(key -> !key.startsWith(Workload.RIVAL));
    Set<String> before = foreignKeys.put(node.at("/metadata/uid").asText(), keys);
    require(
        before == null || keys.containsAll(before),
        name,
        "lost a foreign key: it had " + before + " and has " + keys);
  }

  synchronized void nodeGone(String uid) {
    foreignKeys.remove(uid);
  }

  synchronized void machine(JsonNode machine) {
    versions++;
    String name = machine.at("/metadata/name").asText();
    String node = machine.at("/status/nodeRef/name").asText(name);
    require(node.equals(name), name, "was taken over by " + node);
  }

  synchronized void requests(List<TestCluster.Write> writes) {
    for (TestCluster.Write write : writes) {
      require(
          write.verb().equals("patch")
              || (write.verb().equals("create") && write.resource().equals("configmaps")),
          "the controller",
          "sent " + write);
    }
  }

  synchronized List<String> violations() {
    return List.copyOf(violations);
  }

  synchronized int versions() {
    return versions;
  }

  private void require(boolean holds, String who, String otherwise) {
    if (!holds) {
      violations.add(who + " " + otherwise);
    }
  }
}
