package dev.nameplate.agent;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nameplate.agent.files.FileChange;
import dev.nameplate.agent.kubelet.Handoff;
import dev.nameplate.agent.kubelet.Handoffs;
import dev.nameplate.agent.settings.Setting;
import dev.nameplate.agent.settings.Settings;
import dev.nameplate.agent.state.StateFolder;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.core.identity.Decision;
import dev.nameplate.core.identity.Distribution;
import dev.nameplate.core.identity.Enrolment;
import dev.nameplate.core.identity.Identification;
import dev.nameplate.core.identity.KubeletSetup;
import dev.nameplate.core.identity.Machine;
import dev.nameplate.core.identity.Pin;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.identity.Sighting;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code apply}: hands kubelet its identity, or records why it must not start. */
final class Apply {
  private record Plan(Decision decision, List<FileChange> changes, List<Finding> findings) {}

  private final Invocation invocation;
  private final Surroundings surroundings;
  private boolean dryRun;
  private boolean heldBack;

  Apply(Invocation invocation, Surroundings surroundings) {
    this.invocation = invocation;
    this.surroundings = surroundings;
  }

  ExitStatus run(Map<Setting, String> typed) {
    Settings first = Settings.withoutFile(typed, invocation);
    StateFolder state = new StateFolder(first.host());
    dryRun = first.isOn(Setting.DRY_RUN);
    try {
      return apply(Settings.load(typed, invocation), state);
    } catch (RuntimeException | Error error) {
      Optional<Enrolment> enrolment = Handoffs.anyEnrolment(state.host(), state.credentialFiles());
      if (heldBack || enrolment.isEmpty()) {
        throw error;
      }
      holdBackIfCloned(state, enrolment.get());
      throw Failure.survived(error, "This node is enrolled, so kubelet starts with what it has");
    }
  }

  private ExitStatus apply(Settings settings, StateFolder state) {
    dryRun = settings.isOn(Setting.DRY_RUN);
    Report report = new Report(invocation, settings);
    Survey survey = new Survey(settings, surroundings, distribution(settings));
    CloudConfigInstall cloudConfig = new CloudConfigInstall(settings);
    cloudConfig.check(Handoffs.anyEnrolment(state.host(), state.credentialFiles()).isPresent());
    Plan plan = plan(survey, cloudConfig, state);
    // Most runs change nothing, and so need no lock. The others look again once they hold it.
    if (!dryRun && !plan.changes().isEmpty()) {
      plan = state.locked(() -> carryOut(plan(survey, cloudConfig, state)));
    }
    report.applied(
        Identify.identified(plan.decision()).identity(), plan.findings(), plan.changes(), dryRun);
    return ExitStatus.of(plan.findings());
  }

  private Plan carryOut(Plan plan) {
    surroundings.disk().change(plan.changes());
    return plan;
  }

  /** Kubelet's files come after all others, so that a write that fails hands it nothing. */
  private Plan plan(Survey survey, CloudConfigInstall cloudConfig, StateFolder state) {
    Survey.Outcome outcome = survey.decide();
    Handoff handoff = requireNonNull(outcome.handoff());
    Machine machine = outcome.machine();
    List<Finding> findings = new ArrayList<>(outcome.findings());
    List<FileChange> changes = new ArrayList<>();
    changes.add(state.rememberCredentialFiles(unusualCredentials(handoff, machine)));
    heldBack = outcome.decision() instanceof Decision.Held;
    if (outcome.decision() instanceof Decision.Held held) {
      changes.add(state.hold(held));
    } else {
      Decision.Identified identified = Identify.identified(outcome.decision());
      findings.addAll(identified.identity().findings());
      cloudConfig
          .change(handoff, machine.enrolment() != null, findings::add)
          .ifPresent(changes::add);
      if (!knowsLessThanKubelet(identified, machine, handoff)) {
        Optional.ofNullable(identified.pin()).map(state::remember).ifPresent(changes::add);
        changes.addAll(handoff.hand(identified.identity().registration(), findings::add));
      }
      changes.add(state.release());
    }
    return new Plan(
        outcome.decision(), changes.stream().filter(FileChange::isNeeded).toList(), findings);
  }

  /** With no state, what an earlier run handed over beats an identity with a part missing. */
  private static boolean knowsLessThanKubelet(
      Decision.Identified identified, Machine machine, Handoff handoff) {
    Enrolment enrolment = machine.enrolment();
    return enrolment != null
        && machine.pin() == null
        && handoff.wasHanded()
        && (identified.pin() == null || enrolment.name() == null);
  }

  private static List<String> unusualCredentials(Handoff handoff, Machine machine) {
    String usual = Handoffs.usualCertificate(requireNonNull(machine.kubelet().distribution()));
    return Stream.concat(
            Stream.of(handoff.certificateFile()),
            Stream.ofNullable(machine.enrolment()).map(Enrolment::file))
        .filter(file -> !file.equals(usual))
        .distinct()
        .toList();
  }

  private static Distribution distribution(Settings settings) {
    List<Distribution> found = Survey.distributions(settings);
    if (found.size() != 1) {
      throw Failure.badInput(
          (found.isEmpty()
                  ? "nothing shows what starts kubelet here"
                  : found.stream().map(Distribution::id).collect(joining(" and "))
                      + " are both installed")
              + "; give --kubelet kubeadm, k3s, rke2 or openshift");
    }
    return found.get(0);
  }

  /** A broken setting must not let a clone through, so the firmware is asked even then. */
  private void holdBackIfCloned(StateFolder state, Enrolment enrolment) {
    Pin pin;
    try {
      pin = state.pin(unused -> {}).orElse(null);
    } catch (Failure newerFormat) {
      pin = null;
    }
    Finding unasked =
        AgentCode.INSTANCE_UNREADABLE.error("the platform was not asked", "correct the error");
    Machine machine =
        new Machine(
            new Sighting.Unseen(Platform.UNKNOWN, unasked, null),
            "",
            state.host().dmi().uuid().orElse(null),
            List.of(),
            KubeletSetup.NONE,
            enrolment,
            pin,
            state.heldFor().orElse(null));
    Decision.Held held = Identification.holdBack(machine).orElse(null);
    if (held == null) {
      return;
    }
    if (!dryRun && machine.heldFor() == null) {
      state.locked(() -> carryOut(new Plan(held, List.of(state.hold(held)), List.of())));
    }
    throw Identify.refusal(held.why());
  }
}
