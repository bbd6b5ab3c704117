package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.plan.Linked;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Identifiers that should belong to one machine, and do not. One finding for each group. */
final class Duplicates {
  /** Cluster API's clusters each have an autoscaler of their own, so each is a scope. */
  private record Holder(ClusterObject object, ProviderId id, String scope) {}

  private Duplicates() {}

  static Stream<Finding> check(Scene scene) {
    List<Node> nodes = scene.nodes().stream().map(Linked::node).toList();
    List<Holder> holders =
        Stream.concat(
                nodes.stream().flatMap(node -> holder(node, node.providerId(), "")),
                scene.machines().stream()
                    .flatMap(
                        machine ->
                            holder(
                                machine,
                                machine.providerId(),
                                machine.id().kind()
                                    + "/"
                                    + machine.id().namespace()
                                    + "/"
                                    + machine.clusterName())))
            .toList();
    return Stream.of(
            Scene.sharing(
                    holders.stream(), holder -> holder.scope() + " " + holder.id().autoscalerKey())
                .stream()
                .filter(
                    group ->
                        group.stream().map(holder -> holder.id().instanceKey()).distinct().count()
                            > 1)
                .map(Duplicates::lastSegment),
            Scene.sharing(
                    holders.stream(), holder -> holder.scope() + " " + holder.id().instanceKey())
                .stream()
                .map(Duplicates::sameInstance),
            Scene.sharing(
                    nodes.stream().filter(node -> !node.systemUuid().isBlank()),
                    Duplicates::hardwareKey)
                .stream()
                .map(Duplicates::hardware),
            Scene.sharing(
                    nodes.stream().filter(node -> !node.machineId().isBlank()),
                    Duplicates::machineKey)
                .stream()
                .map(Duplicates::machineId))
        .flatMap(Function.identity());
  }

  private static Stream<Holder> holder(
      ClusterObject object, @Nullable ProviderId id, String scope) {
    return id == null ? Stream.empty() : Stream.of(new Holder(object, id, scope));
  }

  private static Finding sameInstance(List<Holder> group) {
    List<String> parts = group.get(0).id().segments();
    String instance =
        parts.isEmpty()
            ? group.get(0).id().value()
            : parts.get(parts.size() - 1).toLowerCase(Locale.ROOT);
    return providerIds(
            group,
            Severity.ERROR,
            "more than one providerID names the instance " + instance,
            "find out which is that instance; delete a Node that is left over from a rename, and"
                + " register a clone again with its own ID")
        .withConsequence(
            "controllers act on the wrong Node: volumes attach to another machine, and removing one"
                + " Node can remove the other's instance");
  }

  private static Finding lastSegment(List<Holder> group) {
    return providerIds(
            group,
            Severity.WARNING,
            "different providerIDs end in '"
                + group.get(0).id().autoscalerKey()
                + "', and the Cluster API autoscaler reads only that last segment",
            "register all but one again, with IDs that end differently")
        .withConsequence("the autoscaler cannot tell these apart, and fails to scale their groups");
  }

  private static Finding providerIds(
      List<Holder> group, Severity severity, String cause, String remedy) {
    return Finding.of(ClusterCode.PROVIDER_ID_DUPLICATE, severity, cause, remedy)
        .about(Scene.names(group.stream().map(Holder::object).toList()))
        .withEvidence(
            group.stream().map(holder -> holder.object().id() + " has " + holder.id()).toList());
  }

  private static String hardwareKey(Node node) {
    return HardwareUuid.parse(node.systemUuid())
        .map(HardwareUuid::key)
        .orElseGet(() -> node.systemUuid().strip().toLowerCase(Locale.ROOT));
  }

  private static String machineKey(Node node) {
    return node.machineId().strip().toLowerCase(Locale.ROOT);
  }

  private static Finding hardware(List<Node> group) {
    String uuid = group.get(0).systemUuid().strip().toLowerCase(Locale.ROOT);
    boolean placeholder = HardwareUuid.parse(uuid).isEmpty();
    boolean toldApart =
        group.stream()
                .flatMap(node -> Stream.ofNullable(node.providerId()))
                .map(ProviderId::instanceKey)
                .distinct()
                .count()
            == group.size();
    return Finding.of(
            ClusterCode.HARDWARE_ID_DUPLICATE,
            placeholder && toldApart ? Severity.INFO : Severity.WARNING,
            "these Nodes share the systemUUID "
                + uuid
                + (placeholder ? ", which is a firmware placeholder" : ""),
            "delete a Node that is left over from a rename; give a cloned VM a new BIOS UUID; where"
                + " firmware repeats it, give each machine its own with 'nameplate-agent apply"
                + " --instance-id'")
        .about(Scene.names(group))
        .withEvidence(
            group.stream().map(node -> node.id() + " reports " + node.systemUuid()).toList())
        .withConsequence(
            "the UUID proves no link, and whatever makes an ID from it takes these machines for"
                + " one");
  }

  private static Finding machineId(List<Node> group) {
    return Finding.of(
            ClusterCode.MACHINE_ID_DUPLICATE,
            Severity.WARNING,
            "these Nodes share the machineID " + machineKey(group.get(0)),
            "empty /etc/machine-id in the image; on each clone, remove it, run"
                + " systemd-machine-id-setup and reboot")
        .about(Scene.names(group))
        .withEvidence(
            group.stream().map(node -> node.id() + " reports " + node.machineId()).toList())
        .withConsequence(
            "whatever is made from it collides, such as DHCP client IDs, virtual interfaces' MAC"
                + " addresses and journal streams");
  }
}
