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
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code apply}: hands kubelet its identity, or records why it must not start. */
final class Apply {
  private record Plan(Decision decision, List<FileChange> changes, List<Finding> findings) {}

  private final Invocation invocation;
  private final Surroundings surroundings;
  private boolean dryRun;
  private Decision.@Nullable Held held;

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
      if (held != null) {
        throw dryRun || state.heldFor().isPresent()
            ? Identify.refusal(held.why())
            : unrecorded(held, error);
      }
      Enrolment enrolment =
          Handoffs.anyEnrolment(state.host(), state.credentialFiles()).orElse(null);
      if (enrolment == null) {
        throw error;
      }
      tellTheUnit(state, enrolment);
      throw Failure.survived(error, "This node is enrolled, so kubelet starts with what it has");
    }
  }

  private ExitStatus apply(Settings settings, StateFolder state) {
    dryRun = settings.isOn(Setting.DRY_RUN);
    Report report = new Report(invocation, settings);
    Survey survey = new Survey(settings, surroundings, distribution(settings));
    CloudConfigInstall cloudConfig = new CloudConfigInstall(settings);
    cloudConfig.check(Handoffs.anyEnrolment(state.host(), state.credentialFiles()).isPresent());
    Supplier<Plan> planning = () -> plan(survey, cloudConfig, state);
    Plan plan =
        dryRun ? planning.get() : state.change(surroundings.disk(), planning, Plan::changes);
    report.applied(
        Identify.identified(plan.decision()).identity(), plan.findings(), plan.changes(), dryRun);
    return ExitStatus.of(plan.findings());
  }

  /** Kubelet's files come after all others, so that a write that fails hands it nothing. */
  private Plan plan(Survey survey, CloudConfigInstall cloudConfig, StateFolder state) {
    Survey.Outcome outcome = survey.decide();
    Handoff handoff = requireNonNull(outcome.handoff());
    Machine machine = outcome.machine();
    List<Finding> findings = new ArrayList<>(outcome.findings());
    List<FileChange> changes = new ArrayList<>();
    changes.add(state.rememberCredentialFiles(unusualCredentials(handoff, machine)));
    held = outcome.decision() instanceof Decision.Held verdict ? verdict : null;
    if (held != null) {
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
    return Stream.concat(
            Stream.of(handoff.certificateFile()),
            Stream.ofNullable(machine.enrolment()).map(Enrolment::file))
        .filter(file -> !Handoffs.isUsual(file))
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

  private static Failure unrecorded(Decision.Held held, Throwable error) {
    return Failure.undecided(
        "kubelet has another machine's credentials, and this is "
            + held.foundId()
            + "; stop kubelet yourself, as that cannot be recorded: "
            + Failure.of(error).getMessage(),
        error);
  }

  /** After a failure: a clone must still not start, and any other enrolled node still must. */
  private void tellTheUnit(StateFolder state, Enrolment enrolment) {
    Decision.Held verdict = verdictByFirmware(state, enrolment).orElse(null);
    List<FileChange> changes = new ArrayList<>();
    if (!Handoffs.isUsual(enrolment.file())
        && !state.credentialFiles().contains(enrolment.file())) {
      changes.add(state.rememberCredentialFiles(List.of(enrolment.file())));
    }
    if (verdict != null && state.heldFor().isEmpty()) {
      changes.add(state.hold(verdict));
    }
    try {
      if (!dryRun) {
        state.change(surroundings.disk(), () -> changes, Function.identity());
      }
    } catch (Failure unwritable) {
      throw verdict == null
          ? Failure.survived(unwritable, "This node is enrolled")
          : unrecorded(verdict, unwritable);
    }
    if (verdict != null) {
      throw Identify.refusal(verdict.why());
    }
  }

  private static Optional<Decision.Held> verdictByFirmware(StateFolder state, Enrolment enrolment) {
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
    return Identification.holdBack(machine);
  }
}
