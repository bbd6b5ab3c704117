package dev.nameplate.core.identity;

import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.Wishes.NameFrom;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.core.node.NodeName;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The node name: the enrolled one, else an explicit one, else the pinned one, else the policy's.
 */
final class NameChoice {
  private final Machine machine;
  private final Instance instance;
  private final Wishes wishes;
  private final List<Finding> findings;

  NameChoice(Machine machine, Instance instance, Wishes wishes, List<Finding> findings) {
    this.machine = machine;
    this.instance = instance;
    this.wishes = wishes;
    this.findings = findings;
  }

  /**
   * @throws IllegalArgumentException if the distribution's configuration holds an illegal name
   */
  Optional<Sourced<NodeName>> choose(@Nullable Pin pin) {
    Enrolment enrolment = machine.enrolment();
    if (enrolment != null && enrolment.name() != null) {
      reportRename(enrolment.name());
      return Optional.of(
          new Sourced<>(enrolment.name(), "kubelet's certificate " + enrolment.file()));
    }
    if (enrolment != null) {
      findings.add(
          AgentCode.CERTIFICATE_UNREADABLE.info(
              "no node name can be read from "
                  + enrolment.file()
                  + ", so the node may be enrolled under another",
              "run as root; if the file is damaged, join again"));
    }
    Optional<Sourced<NodeName>> name = explicit().or(() -> pinned(pin)).or(this::derived);
    name.ifPresent(chosen -> reportMismatch(chosen.value()));
    return name;
  }

  /** The names on offer that are not the chosen one. */
  List<Sourced<String>> otherThan(NodeName chosen) {
    return Stream.of(ours(), machine.kubelet().name(), hostName(), instance.name())
        .filter(Objects::nonNull)
        .filter(
            name ->
                !name.value().isEmpty() && !DnsNames.canonical(name.value()).equals(chosen.value()))
        .toList();
  }

  Finding whyNone() {
    return AgentCode.NAME_UNUSABLE.error(
        switch (policy()) {
          case HOSTNAME, SHORT_HOSTNAME ->
              "the host name '"
                  + machine.hostName()
                  + "' is a placeholder, and the platform offers no name";
          case METADATA ->
              "the platform (" + instance.platform().id() + ") offers no name for this machine";
          case INSTANCE_ID ->
              "the platform ("
                  + instance.platform().id()
                  + ") offers no instance ID to name this machine after";
        },
        "set a host name, or give --node-name");
  }

  boolean waitsForHostName() {
    return policy() == NameFrom.HOSTNAME || policy() == NameFrom.SHORT_HOSTNAME;
  }

  private Optional<Sourced<NodeName>> explicit() {
    Sourced<String> theirs = machine.kubelet().name();
    Sourced<NodeName> name = wishes.name();
    if (name != null
        && theirs != null
        && !DnsNames.canonical(theirs.value()).equals(name.value().value())) {
      findings.add(
          AgentCode.NAME_CONFLICT.warning(
              "two names are configured: " + name + ", which is used, and " + theirs,
              "make them the same, or remove one"));
    }
    if (name != null || theirs == null) {
      return Optional.ofNullable(name);
    }
    try {
      return Optional.of(theirs.with(NodeNames.explicit(theirs.value())));
    } catch (IllegalArgumentException illegal) {
      throw new IllegalArgumentException(theirs.source() + ": " + illegal.getMessage(), illegal);
    }
  }

  private Optional<Sourced<NodeName>> pinned(@Nullable Pin pin) {
    if (pin == null) {
      return Optional.empty();
    }
    candidate()
        .flatMap(text -> NodeNames.derive(text.value()))
        .filter(name -> !name.equals(pin.nodeName()))
        .ifPresent(
            name ->
                findings.add(
                    AgentCode.NAME_PINNED.info(
                        "the name stays "
                            + pin.nodeName()
                            + ", although a first run would now choose "
                            + name,
                        "to choose again before the node joins, run 'nameplate-agent reset'")));
    return Optional.of(new Sourced<>(pin.nodeName(), Pin.SOURCE));
  }

  private Optional<Sourced<NodeName>> derived() {
    return candidate()
        .flatMap(text -> NodeNames.derive(text.value()).map(name -> reportAdjusted(text, name)));
  }

  private Sourced<NodeName> reportAdjusted(Sourced<String> text, NodeName name) {
    if (!name.value().equals(DnsNames.canonical(text.value()))) {
      findings.add(
          AgentCode.NAME_ADJUSTED.info(
              Instance.quoted(text.value())
                  + " ("
                  + text.source()
                  + ") cannot be a node name, so the node is "
                  + name,
              "give --node-name to choose another"));
    }
    return text.with(name);
  }

  private Optional<Sourced<String>> candidate() {
    Optional<Sourced<String>> host =
        Stream.of(hostName(), instance.name())
            .filter(Objects::nonNull)
            .filter(name -> NodeNames.derive(name.value()).isPresent())
            .findFirst();
    return switch (policy()) {
      case HOSTNAME -> host;
      case SHORT_HOSTNAME -> host.map(name -> name.with(DnsNames.firstLabel(name.value())));
      case METADATA -> Optional.ofNullable(instance.name());
      case INSTANCE_ID -> Optional.ofNullable(instance.id());
    };
  }

  private NameFrom policy() {
    if (wishes.nameFrom() != null) {
      return wishes.nameFrom();
    }
    return approverExpectsMetadataName() ? NameFrom.METADATA : NameFrom.HOSTNAME;
  }

  private boolean approverExpectsMetadataName() {
    return machine.kubelet().distribution() == Distribution.OPENSHIFT
        && (instance.platform() == Platform.AWS || instance.platform() == Platform.OPENSTACK);
  }

  private void reportRename(NodeName enrolled) {
    Sourced<String> wanted = wishes.name() != null ? ours() : machine.kubelet().name();
    if (wanted != null && !DnsNames.canonical(wanted.value()).equals(enrolled.value())) {
      findings.add(
          AgentCode.NAME_CONFLICT.warning(
              "the name "
                  + wanted
                  + " is not used: kubelet's certificate is for "
                  + enrolled
                  + ", and works for no other name",
              "remove that setting, or rename the node: drain and delete Node %s, %s, run 'nameplate-agent reset', and join again"
                  .formatted(enrolled, Leaving.step(machine.kubelet().distribution()))));
    }
  }

  private void reportMismatch(NodeName name) {
    Sourced<String> theirs = instance.name();
    if (theirs == null || NodeNames.derive(theirs.value()).equals(Optional.of(name))) {
      return;
    }
    String differs =
        "the node is " + name + ", and the platform calls it " + Instance.quoted(theirs.value());
    if (approverExpectsMetadataName()) {
      findings.add(
          AgentCode.NAME_MISMATCH.warning(
              differs
                  + "; OpenShift's machine approver accepts only the name that the Machine lists",
              "approve this node's certificate requests yourself, or use --name-from metadata"));
    } else if (instance.platform() == Platform.AWS) {
      findings.add(
          AgentCode.NAME_MISMATCH.info(
              differs
                  + "; IAM authentication, as on EKS, admits a node only under its private DNS"
                  + " name",
              "if nodes log in through IAM, use --name-from metadata"));
    } else if (DnsNames.sameHost(name.value(), theirs.value())) {
      findings.add(
          AgentCode.NAME_MISMATCH.info(
              differs
                  + "; a driver that looks the VM up by name will miss it, even with a providerID",
              "if you run such a driver, use --name-from short-hostname or metadata on new nodes"));
    }
  }

  private @Nullable Sourced<String> ours() {
    return wishes.name() == null ? null : wishes.name().with(wishes.name().value().value());
  }

  private Sourced<String> hostName() {
    return new Sourced<>(NodeNames.firstOf(machine.hostName()), "host name");
  }
}
