package dev.nameplate.core.identity;

import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.KubeletSetup.CloudController;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.core.node.IpAddress;
import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.NodeName;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Taint;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides who a machine is, from what was observed on it and what its operator asked for. */
public final class Identification {
  private final Machine machine;
  private final Wishes wishes;
  private final List<Finding> findings = new ArrayList<>();

  private Identification(Machine machine, Wishes wishes) {
    this.machine = machine;
    this.wishes = wishes;
  }

  /**
   * @throws IllegalArgumentException if the distribution's configuration holds an illegal name
   */
  public static Decision decide(Machine machine, Wishes wishes) {
    return new Identification(machine, wishes).decide();
  }

  /** The verdict alone, which needs no settings: whether another machine's credentials are here. */
  public static Optional<Decision.Held> holdBack(Machine machine) {
    return Verdict.on(machine) instanceof Verdict.Other other
        ? Optional.of(
            new Decision.Held(
                Leaving.clone(other, machine.kubelet().distribution()), other.found().value()))
        : Optional.empty();
  }

  private Decision decide() {
    Optional<Decision.Held> held = holdBack(machine);
    if (held.isPresent()) {
      return held.get();
    }
    Verdict verdict = Verdict.on(machine);
    Pin pin = verdict instanceof Verdict.New ? null : machine.pin();
    boolean enrolled = machine.enrolment() != null;
    if (machine.sighting() instanceof Sighting.Unseen unseen) {
      boolean confirmed =
          verdict instanceof Verdict.Same && unseen.why().code() != AgentCode.SOURCES_DISAGREE;
      if (!enrolled && !confirmed) {
        return new Decision.Undecided(unseen.why(), false);
      }
      findings.add(unseen.why().withConsequence("the node keeps the identity that it has"));
      return identify(
          pin == null ? Instance.on(unseen.platform()).build() : pin.remembered(), pin, false);
    }
    Instance instance = ((Sighting.Seen) machine.sighting()).instance();
    if (pin != null && instance.platform() != pin.platform()) {
      if (enrolled && instance.platform() == Platform.UNKNOWN) {
        findings.add(
            AgentCode.INSTANCE_UNREADABLE.warning(
                "nothing shows any more that this machine runs on "
                    + pin.platform().id()
                    + ", so it keeps the identity that it has",
                "check its config drive, or give --platform"));
        return identify(pin.remembered(), pin, false);
      }
      if (!enrolled && !(verdict instanceof Verdict.Same)) {
        pin = null;
      }
    }
    findings.addAll(instance.findings());
    return identify(instance, pin, true);
  }

  private Decision identify(Instance instance, @Nullable Pin pin, boolean seen) {
    NameChoice names = new NameChoice(machine, instance, wishes, findings);
    Sourced<NodeName> name = names.choose(pin).orElse(null);
    if (name == null) {
      return new Decision.Undecided(names.whyNone(), names.waitsForHostName());
    }
    List<IpAddress> pinnedIps = pin == null ? List.of() : pin.nodeIps();
    NodeIps.Choice ips = chooseNodeIps(instance, pinnedIps);
    if (ips.problem() != null) {
      if (machine.enrolment() == null) {
        return new Decision.Undecided(ips.problem(), ips.mayPass());
      }
      findings.add(ips.problem().withConsequence("the node keeps the address that it has"));
    }
    Sourced<ProviderId> providerId =
        new ProviderIdChoice(machine, instance, wishes, findings)
            .choose(name.value(), pin)
            .orElse(null);
    Map<Placement, Sourced<String>> placement = placement(instance, pin);
    Registration registration =
        new Registration(
            name.value(),
            providerId == null || machine.kubelet().providerId() != null
                ? null
                : providerId.value(),
            ips.problem() == null ? ips.addresses() : pinnedIps,
            labels(instance, placement),
            wishes.startupTaint() ? List.of(Taint.STARTUP) : List.of(),
            wishes.externalCloudProvider());
    Sourced<String> instanceId = instanceId(instance, pin);
    Pin next = seen ? pin(instance, instanceId, pin, registration, placement) : null;
    return new Decision.Identified(
        new Identity(
            instance.platform(),
            instanceId,
            name,
            names.otherThan(name.value()),
            providerId,
            placement,
            instance.addresses(),
            registration,
            List.copyOf(findings)),
        next);
  }

  private NodeIps.Choice chooseNodeIps(Instance instance, List<IpAddress> pinned) {
    Sourced<String> theirs = machine.kubelet().nodeIp();
    if (wishes.nodeIps().isWanted() && theirs != null) {
      findings.add(
          AgentCode.SETTING_NOT_HANDED.warning(
              "--node-ip-cidr is not used: kubelet already has the node IP " + theirs,
              "remove one of the two"));
      return new NodeIps.Choice(List.of(), null, false);
    }
    List<IpAddress> excluded = wishes.nodeIps().excludedAmong(machine.localAddresses());
    if (!excluded.isEmpty() && hasExternalController()) {
      findings.add(
          AgentCode.NODE_IP_EXCLUDED.info(
              "the cloud controller may still take " + excluded.get(0) + " for this node's address",
              "exclude it in the cloud controller's configuration too"));
    }
    return wishes.nodeIps().choose(machine.localAddresses(), instance.addresses(), pinned);
  }

  /** A value that the platform withholds this once is not lost. */
  private static Map<Placement, Sourced<String>> placement(Instance instance, @Nullable Pin pin) {
    Map<Placement, Sourced<String>> placement = new EnumMap<>(Placement.class);
    if (pin != null) {
      pin.placement()
          .forEach((kind, value) -> placement.put(kind, new Sourced<>(value, Pin.SOURCE)));
    }
    placement.putAll(instance.placement());
    return placement;
  }

  private SortedMap<String, String> labels(
      Instance instance, Map<Placement, Sourced<String>> placement) {
    SortedMap<String, String> labels = new TreeMap<>(instance.labels());
    // A cloud controller writes these itself, and kubelet would put ours back at each start.
    if (!hasExternalController()) {
      placement.forEach((kind, value) -> labels.put(kind.label(), value.value()));
    }
    if (machine.kubelet().cloudController() == CloudController.BUILT_IN) {
      labels.remove(Labels.INSTANCE_TYPE);
    }
    wishes
        .labels()
        .forEach(
            (key, value) -> {
              if (Labels.isProtected(key)) {
                findings.add(
                    AgentCode.LABEL_NEEDS_CONTROLLER.warning(
                        "the label "
                            + key
                            + " is left out: a kubelet may not set it, and would refuse to start",
                        "declare it in a NodePolicy or the MachineSet, and the controller applies"
                            + " it"));
              } else {
                labels.put(key, value);
              }
            });
    labels.keySet().removeAll(machine.kubelet().labelKeys());
    return labels;
  }

  private boolean hasExternalController() {
    return wishes.externalCloudProvider()
        || machine.kubelet().cloudController() == CloudController.EXTERNAL;
  }

  /** Repaired bare metal keeps its ID: nothing outside the cluster knows it by the new one. */
  private static @Nullable Sourced<String> instanceId(Instance instance, @Nullable Pin pin) {
    if (pin != null
        && pin.instanceId() != null
        && instance.id() != null
        && pin.platform() == Platform.BAREMETAL
        && instance.platform() == Platform.BAREMETAL
        && !pin.instanceId().equals(instance.id().value())) {
      return new Sourced<>(pin.instanceId(), Pin.SOURCE);
    }
    return instance.id();
  }

  private Pin pin(
      Instance instance,
      @Nullable Sourced<String> instanceId,
      @Nullable Pin earlier,
      Registration registration,
      Map<Placement, Sourced<String>> placement) {
    HardwareUuid hardware = hardwareToPin(instance, earlier);
    Map<Placement, String> values = new EnumMap<>(Placement.class);
    placement.forEach((kind, value) -> values.put(kind, value.value()));
    return new Pin(
        instance.platform(),
        instanceId == null ? null : instanceId.value(),
        instance.id() != null ? instance.id().value() : hardware == null ? null : hardware.value(),
        hardware,
        registration.name(),
        registration.providerId(),
        values,
        instance.labels(),
        registration.nodeIps());
  }

  /** On bare metal, an ID from a file or a drive is copied with the disk, and hides a clone. */
  private @Nullable HardwareUuid hardwareToPin(Instance instance, @Nullable Pin earlier) {
    HardwareUuid before = earlier == null ? null : earlier.hardware();
    HardwareUuid now = machine.hardware();
    boolean bareMetal =
        instance.platform() == Platform.BAREMETAL || instance.platform() == Platform.METAL3;
    if (bareMetal && before != null && now != null && !before.sameMachine(now)) {
      findings.add(
          AgentCode.HARDWARE_CHANGED.warning(
              "the instance ID is unchanged, but the SMBIOS UUID was " + before + " and is " + now,
              "after a repair, run 'nameplate-agent reset --same-machine'; on a clone, stop kubelet"
                  + " and give it an instance ID of its own"));
      return before;
    }
    return now == null ? before : now;
  }
}
