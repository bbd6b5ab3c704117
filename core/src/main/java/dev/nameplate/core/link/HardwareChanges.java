package dev.nameplate.core.link;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.node.HardwareUuid;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Notices a second machine behind one Node, which no single look at the Node can show. */
public final class HardwareChanges {
  private static final Duration MEMORY = Duration.ofHours(1);

  private record Seen(String uid, String uuid, String former, Instant changed) {}

  private final Map<ObjectId, Seen> nodes = new HashMap<>();

  /** Notes the hardware that the subject reports now, if it is a Node. */
  public Optional<Finding> check(ObjectId subject, Cluster cluster, Instant now) {
    Node node = cluster.find(subject, Node.class).orElse(null);
    if (node == null) {
      nodes.remove(subject);
      return Optional.empty();
    }
    Seen seen = nodes.get(subject);
    if (seen == null || !seen.uid().equals(node.meta().uid()) || seen.uuid().isEmpty()) {
      seen = new Seen(node.meta().uid(), node.systemUuid(), "", Instant.EPOCH);
    } else if (differs(seen.uuid(), node.systemUuid())) {
      seen = new Seen(seen.uid(), node.systemUuid(), seen.uuid(), now);
    }
    nodes.put(subject, seen);
    return now.isAfter(seen.changed().plus(MEMORY))
        ? Optional.empty()
        : Optional.of(
            Finding.of(
                    ClusterCode.LINK_CONFLICT,
                    Severity.ERROR,
                    "two machines have reported as this Node within the hour",
                    "unless its board was just replaced, one is a clone: switch it off, and"
                        + " re-create it from a clean image")
                .about(subject.toString())
                .withEvidence("its systemUUID went from " + seen.former() + " to " + seen.uuid())
                .withConsequence("the Node's capacity and pods alternate between the machines"));
  }

  private static boolean differs(String before, String now) {
    return !before.equals(now)
        && HardwareUuid.parse(before)
            .flatMap(old -> HardwareUuid.parse(now).map(fresh -> !fresh.sameMachine(old)))
            .orElse(false);
  }
}
