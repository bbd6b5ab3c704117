package dev.nameplate.core.identity;

import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.KubeletSetup.CloudController;
import dev.nameplate.core.identity.Wishes.IdPolicy;
import dev.nameplate.core.node.NodeName;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Scheme;
import dev.nameplate.core.node.WellKnown;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The providerID to hand kubelet: never a guess, and never one that its reader would punish. */
final class ProviderIdChoice {
  private final Machine machine;
  private final Instance instance;
  private final Wishes wishes;
  private final List<Finding> findings;

  ProviderIdChoice(Machine machine, Instance instance, Wishes wishes, List<Finding> findings) {
    this.machine = machine;
    this.instance = instance;
    this.wishes = wishes;
    this.findings = findings;
  }

  Optional<Sourced<ProviderId>> choose(NodeName name, @Nullable Pin pin) {
    Sourced<String> configured = machine.kubelet().providerId();
    ProviderId offered = instance.providerId();
    if (configured != null) {
      ProviderId theirs = new ProviderId(configured.value());
      if (offered != null && !offered.sameInstance(theirs)) {
        findings.add(
            AgentCode.PROVIDER_ID_CONFLICT.warning(
                "kubelet keeps the providerID " + configured + ", but this machine is " + offered,
                "unless that is intended, remove the setting before the node joins"));
      }
      return Optional.of(configured.with(theirs));
    }
    if (wishes.providerId() == IdPolicy.NONE) {
      return Optional.empty();
    }
    if (pin != null && pin.providerId() != null && staysPinned(pin, name)) {
      return Optional.of(new Sourced<>(pin.providerId(), Pin.SOURCE));
    }
    Optional<Finding> objection = objection(name);
    if (offered == null || (objection.isPresent() && wishes.providerId() != IdPolicy.ALWAYS)) {
      objection.ifPresent(findings::add);
      return Optional.empty();
    }
    if (pin != null
        && pin.providerId() != null
        && machine.enrolment() != null
        && !pin.providerId().equals(offered)) {
      findings.add(
          AgentCode.PROVIDER_ID_CONFLICT.warning(
              "Node "
                  + name
                  + " registered as "
                  + pin.providerId()
                  + ", which cannot be changed, and this machine is "
                  + offered,
              "save the Node's labels and taints, delete it, and restart kubelet"));
    }
    return Optional.of(
        new Sourced<>(
            offered, instance.id() == null ? instance.platform().id() : instance.id().source()));
  }

  /** A registered Node cannot change its ID, and a repaired bare-metal host must not. */
  private boolean staysPinned(Pin pin, NodeName name) {
    if (pin.platform() != instance.platform()) {
      return false;
    }
    if (pin.platform() == Platform.BAREMETAL
        && instance.id() != null
        && !instance.id().value().equals(pin.instanceId())) {
      return true;
    }
    if (instance.id() == null || !instance.id().value().equals(pin.instanceId())) {
      return false;
    }
    boolean remembered = instance.id().source().equals(Pin.SOURCE);
    if (pin.nodeName().equals(name)) {
      return remembered || machine.enrolment() != null;
    }
    return remembered && pin.platform() != Platform.OVIRT;
  }

  private Optional<Finding> objection(NodeName name) {
    Distribution distribution = machine.kubelet().distribution();
    ProviderId offered = instance.providerId();
    if (instance.providerIdDoubt() != null) {
      return Optional.of(
          AgentCode.PROVIDER_ID_WITHHELD.warning(
              "no providerID is set: " + instance.providerIdDoubt(), leaveOrForce()));
    }
    if (offered == null) {
      return Optional.empty();
    }
    if (instance.platform() == Platform.OVIRT
        && (instance.name() == null || !instance.name().value().equals(name.value()))) {
      return Optional.of(
          AgentCode.PROVIDER_ID_WITHHELD.warning(
              "no providerID is set: oVirt's provider deletes a Node that has one and is not named"
                  + " like its VM, and "
                  + (instance.name() == null
                      ? "no config drive tells the VM's name"
                      : "the VM is " + Instance.quoted(instance.name().value())),
              leaveOrForce()));
    }
    if (offered.scheme() == Scheme.BAREMETALHOST && distribution != Distribution.OPENSHIFT) {
      return Optional.of(
          AgentCode.PROVIDER_ID_WITHHELD.info(
              "no providerID is set: the config drive has no 'providerid', and Metal3 sets the ID"
                  + " itself on the Node labelled "
                  + WellKnown.METAL3_UUID,
              "nothing to do under Cluster API; on OpenShift, give --kubelet openshift"));
    }
    if (machine.kubelet().cloudController() == CloudController.BUILT_IN
        && !wishes.externalCloudProvider()
        && instance.platform() != Platform.METAL3) {
      return Optional.of(
          AgentCode.PROVIDER_ID_WITHHELD.info(
              "no providerID is set: the distribution's built-in cloud controller sets its own",
              "if the servers run with disable-cloud-controller, give --external-cloud-provider or"
                  + " --provider-id always"));
    }
    return Optional.empty();
  }

  private String leaveOrForce() {
    return instance.providerId() == null
        ? "leave it to the controller"
        : "leave it to the controller, or give --provider-id always to set "
            + instance.providerId();
  }
}
