package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Host;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.link.BareMetal;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Scheme;
import dev.nameplate.core.plan.Linked;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** providerIDs that their readers cannot use. */
final class WrongIds {
  static final String REREGISTER =
      "a providerID cannot be changed, so register the Node again with the right one; 'nameplate"
          + " fix' lists the steps";

  private WrongIds() {}

  static Stream<Finding> check(Scene scene) {
    return Stream.concat(
        scene.nodes().stream().flatMap(linked -> check(linked, scene).stream()),
        scene.machines().stream()
            .flatMap(
                machine ->
                    Stream.ofNullable(machine.providerId())
                        .filter(id -> !id.isWellFormed())
                        .map(id -> malformed(machine, id))));
  }

  private static Optional<Finding> check(Linked linked, Scene scene) {
    ProviderId id = linked.node().providerId();
    if (id == null) {
      return Optional.empty();
    }
    return id.isWellFormed()
        ? stale(linked, id, scene).or(() -> foreign(linked.node(), id, scene.readers()))
        : Optional.of(malformed(linked.node(), id));
  }

  private static Finding malformed(ClusterObject holder, ProviderId id) {
    return Finding.of(
            ClusterCode.PROVIDER_ID_MALFORMED,
            Severity.ERROR,
            "the providerID does not have the form " + id.scheme().form(),
            holder instanceof Node
                ? REREGISTER
                : "check the Machine's provider, which writes its spec.providerID; correct it there"
                    + " before a Node gets a copy, which cannot be changed")
        .about(holder.id().toString())
        .withEvidence(holder.id() + " has '" + id + "'")
        .withConsequence(
            "cloud controllers, drivers and the autoscaler cannot find the instance by it");
  }

  /** A host's UID changes when the object is restored or moved, and an ID that holds it cannot. */
  private static Optional<Finding> stale(Linked linked, ProviderId id, Scene scene) {
    if (id.scheme() != Scheme.METAL3 && id.scheme() != Scheme.BAREMETALHOST) {
      return Optional.empty();
    }
    Cluster cluster = scene.cluster();
    List<String> parts = id.segments();
    Optional<Host> host = Optional.empty();
    if (id.scheme() == Scheme.BAREMETALHOST && parts.size() == 3) {
      host = cluster.find(new ObjectId(Kind.HOST, parts.get(0), parts.get(1)), Host.class);
    } else if (id.scheme() == Scheme.METAL3
        && parts.size() == 1
        && scene.likelyMachines(linked).size() == 1) {
      host = BareMetal.of(scene.likelyMachines(linked).get(0), cluster).map(BareMetal::host);
    }
    return host.filter(
            found ->
                !found.meta().uid().isEmpty()
                    && !found.meta().uid().equalsIgnoreCase(parts.get(parts.size() - 1)))
        .map(
            found ->
                Finding.of(
                        ClusterCode.PROVIDER_ID_STALE,
                        Severity.ERROR,
                        "the providerID holds a UID that its BareMetalHost no longer has; the host"
                            + " object was restored, moved or made again",
                        REREGISTER)
                    .about(linked.node().id().toString(), found.id().toString())
                    .withEvidence(
                        linked.node().id()
                            + " has "
                            + id
                            + "; "
                            + found.id()
                            + " has the UID "
                            + found.meta().uid())
                    .withConsequence(
                        "the bare-metal provider does not find the host by this ID, and can fail"
                            + " its Machine"));
  }

  private static Optional<Finding> foreign(Node node, ProviderId id, Readers readers) {
    Scheme cloud = readers.cloud().orElse(null);
    if (cloud == null || id.scheme() == cloud) {
      return Optional.empty();
    }
    String reader = Readers.nameOf(cloud);
    // As in talos://hcloud/…: the machine is in that cloud, under another controller's ID.
    boolean inThatCloud = id.segments().indexOf(reader) == 0;
    // Hetzner's controller is known to leave a foreign ID alone.
    if (!inThatCloud && (cloud == Scheme.HCLOUD || readers.deletingCloudController().isEmpty())) {
      return Optional.empty();
    }
    return Optional.of(
        Finding.of(
                ClusterCode.PROVIDER_ID_FOREIGN,
                Severity.WARNING,
                "the providerID was written for "
                    + id.schemeName()
                    + "://, but the "
                    + reader
                    + " cloud controller reads only its own schemes",
                inThatCloud
                    ? "let one controller write IDs, and make it the one that reads them; then"
                        + " register the Node again"
                    : "check how that controller treats foreign IDs; if the machine is in its"
                        + " cloud, register the Node again with its scheme")
            .about(node.id().toString())
            .withEvidence(node.id() + " has " + id)
            .withConsequence(
                "that controller cannot tell whether the machine exists: some then never remove its"
                    + " Node, and some delete it once it is not Ready"));
  }
}
