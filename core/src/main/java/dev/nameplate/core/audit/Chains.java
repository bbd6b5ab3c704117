package dev.nameplate.core.audit;

import dev.nameplate.core.audit.Chain.Stage;
import dev.nameplate.core.audit.Chain.State;
import dev.nameplate.core.audit.Chain.Step;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Host;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.inventory.Inventory;
import dev.nameplate.core.inventory.Lookup;
import dev.nameplate.core.link.BareMetal;
import dev.nameplate.core.link.Candidate;
import dev.nameplate.core.link.Link;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Scheme;
import dev.nameplate.core.plan.Linked;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lays the audit's findings along each machine's chain. A link is broken when a finding says so.
 */
public final class Chains {
  private final Scene scene;
  private final Cluster cluster;

  /** By object, the worst finding at each stage. */
  private final Map<String, Map<Stage, Finding>> faults = new HashMap<>();

  Chains(Scene scene, List<Finding> findings) {
    this.scene = scene;
    this.cluster = scene.cluster();
    findings.stream()
        .filter(finding -> finding.severity() != Severity.INFO)
        // A broken link is the cause of what else is wrong at its stage.
        .sorted(
            Comparator.comparing((Finding finding) -> !finding.code().id().startsWith("link-"))
                .thenComparing(Finding::severity))
        .forEach(
            finding -> {
              Stage stage = stageOf(finding);
              finding
                  .objects()
                  .forEach(
                      object ->
                          faults
                              .computeIfAbsent(object, unused -> new EnumMap<>(Stage.class))
                              .putIfAbsent(stage, finding));
            });
  }

  /** Every Node's, then those of the Machines that no Node claims. */
  public List<Chain> all() {
    Set<ObjectId> claimed =
        scene.nodes().stream()
            .flatMap(linked -> linked.machineLink().candidates().stream())
            .map(Candidate::id)
            .collect(Collectors.toSet());
    return Stream.concat(
            scene.nodes().stream().map(this::of),
            scene.machines().stream()
                .filter(machine -> !claimed.contains(machine.id()))
                .map(this::alone))
        .toList();
  }

  public Chain of(Node node) {
    return of(Linked.of(node, cluster));
  }

  /** The chain of each Node that claims the Machine, or else its own. */
  public List<Chain> of(Machine machine) {
    List<Chain> chains =
        cluster.machineLinks().claimants(machine.id()).keySet().stream()
            .flatMap(id -> cluster.node(id.name()).stream())
            .map(this::of)
            .toList();
    return chains.isEmpty() ? List.of(alone(machine)) : chains;
  }

  private Chain of(Linked linked) {
    Node node = linked.node();
    List<Machine> machines = scene.likelyMachines(linked);
    Machine machine = machines.size() == 1 ? machines.get(0) : null;
    return blamed(
        node.id(),
        instance(
            node.providerId() == null && machine != null ? machine.providerId() : node.providerId(),
            linked.instanceLink().candidates(),
            linked.instance() != null),
        host(machine),
        machine(linked, machines),
        set(machine),
        new Step(
            Stage.NODE,
            State.SOUND,
            List.of(node.id()),
            node.isJoining(scene.now()) ? "still joining, so not judged yet" : ""));
  }

  private Chain alone(Machine machine) {
    return blamed(
        machine.id(),
        instance(machine.providerId(), List.of(), false),
        host(machine),
        sound(Stage.MACHINE, machine.id()),
        set(machine),
        cluster.isUnknown(Kind.NODE)
            ? unread(Stage.NODE, Kind.NODE)
            : none(Stage.NODE, "no Node is this Machine"));
  }

  private Chain blamed(ObjectId subject, Step... steps) {
    Map<Stage, Finding> own = faults.getOrDefault(subject.toString(), Map.of());
    return new Chain(
        Stream.of(steps)
            .map(
                step -> {
                  Finding fault = own.get(step.stage());
                  return fault == null
                      ? step
                      : new Step(step.stage(), State.BROKEN, step.objects(), fault.message());
                })
            .toList());
  }

  private Step instance(@Nullable ProviderId id, List<Candidate> candidates, boolean proven) {
    Inventory inventory = cluster.inventory().orElse(null);
    if (inventory == null) {
      return id != null && (id.scheme() == Scheme.OPENSTACK || id.scheme() == Scheme.AWS)
          ? new Step(
              Stage.INSTANCE,
              State.NOT_CHECKED,
              List.of(),
              "give "
                  + (id.scheme() == Scheme.AWS ? "--aws-region" : "--cloud-config")
                  + " to ask the cloud")
          : none(Stage.INSTANCE, "no cloud was asked");
    }
    List<ObjectId> ids = candidates.stream().map(Candidate::id).toList();
    if (proven) {
      return new Step(Stage.INSTANCE, State.SOUND, ids, "");
    }
    Lookup lookup =
        Inventory.instanceId(inventory.scheme(), id).map(inventory::lookup).orElse(null);
    if (lookup instanceof Lookup.Present present) {
      return sound(Stage.INSTANCE, present.instance().id());
    }
    String unknown = lookup instanceof Lookup.Unknown doubt ? doubt.reason() : inventory.problem();
    return unknown == null
        ? new Step(Stage.INSTANCE, State.NONE, ids, "no instance is proven to be this machine")
        : new Step(Stage.INSTANCE, State.NOT_CHECKED, ids, unknown);
  }

  private Step host(@Nullable Machine machine) {
    if (machine == null) {
      return none(Stage.HOST, "");
    }
    List<Host> hosts = BareMetal.hostsOf(machine, cluster);
    if (hosts.size() == 1) {
      Host host = hosts.get(0);
      return host.isProvisioned()
          ? sound(Stage.HOST, host.id())
          : new Step(
              Stage.HOST,
              machine.providerId() == null
                      && !cluster.machineLinks().claimants(machine.id()).isEmpty()
                  ? State.BROKEN
                  : State.SOUND,
              List.of(host.id()),
              "the host is in state '" + host.state() + "', not provisioned");
    }
    if (machine.infrastructure() == null) {
      return none(Stage.HOST, "");
    }
    return Stream.of(Kind.HOST, machine.infrastructure().kind())
        .filter(cluster::isUnknown)
        .findFirst()
        .map(kind -> unread(Stage.HOST, kind))
        .orElseGet(
            () ->
                new Step(
                    Stage.HOST,
                    machine.providerId() == null ? State.BROKEN : State.NONE,
                    List.of(),
                    "no host names the Machine as its consumer"));
  }

  private Step machine(Linked linked, List<Machine> machines) {
    if (machines.isEmpty()) {
      return Stream.of(Kind.MACHINE, Kind.CAPI_MACHINE)
          .filter(cluster::isUnknown)
          .findFirst()
          .map(kind -> unread(Stage.MACHINE, kind))
          .orElseGet(
              () ->
                  none(
                      Stage.MACHINE,
                      "no Machine has the Node's providerID, hardware, address or name"));
    }
    String note = "";
    if (!(linked.machineLink() instanceof Link.Proven)) {
      note = "the link is not proven";
    } else if (linked.machine() == null) {
      note = "it is paused or being deleted, and is left alone";
    }
    return new Step(Stage.MACHINE, State.SOUND, machines.stream().map(Machine::id).toList(), note);
  }

  private Step set(@Nullable Machine machine) {
    ObjectId owner = machine == null ? null : machine.owner();
    if (owner == null) {
      return none(Stage.MACHINE_SET, "");
    }
    if (cluster.find(owner, ClusterObject.class).isPresent()) {
      return sound(Stage.MACHINE_SET, owner);
    }
    return cluster.isUnknown(Kind.MACHINE_SET)
        ? unread(Stage.MACHINE_SET, Kind.MACHINE_SET)
        : none(Stage.MACHINE_SET, owner + " is gone");
  }

  private Step unread(Stage stage, Kind kind) {
    return new Step(
        stage,
        State.NOT_CHECKED,
        List.of(),
        cluster.coverage(kind) instanceof Coverage.Unknown unknown ? unknown.reason() : "");
  }

  private static Step sound(Stage stage, ObjectId id) {
    return new Step(stage, State.SOUND, List.of(id), "");
  }

  private static Step none(Stage stage, String note) {
    return new Step(stage, State.NONE, List.of(), note);
  }

  private static Stage stageOf(Finding finding) {
    return switch ((ClusterCode) finding.code()) {
      case INSTANCE_MISSING, INSTANCE_OUT_OF_REGION, INSTANCE_NAME_AMBIGUOUS, INVENTORY_SUSPECT ->
          Stage.INSTANCE;
      case PROVIDER_ID_STALE -> Stage.HOST;
      case LINK_MISSING,
          LINK_UNPROVEN,
          LINK_CONFLICT,
          PROVIDER_ID_MISMATCH,
          LABEL_FILTERED,
          KEY_INVALID ->
          Stage.MACHINE;
      case PROVIDER_ID_MISSING, NAME_MISMATCH, LABEL_MISPLACED -> stageOfSource(finding);
      default -> names(finding, Kind.MACHINE_SET) ? Stage.MACHINE_SET : Stage.NODE;
    };
  }

  private static Stage stageOfSource(Finding finding) {
    if (names(finding, Kind.INSTANCE)) {
      return Stage.INSTANCE;
    }
    if (names(finding, Kind.MACHINE_SET)) {
      return Stage.MACHINE_SET;
    }
    return names(finding, Kind.MACHINE) ? Stage.MACHINE : Stage.NODE;
  }

  private static boolean names(Finding finding, Kind kind) {
    return finding.objects().stream().anyMatch(object -> object.startsWith(kind.label() + "/"));
  }
}
