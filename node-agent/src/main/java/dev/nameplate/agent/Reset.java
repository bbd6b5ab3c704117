package dev.nameplate.agent;

import dev.nameplate.agent.files.Disk;
import dev.nameplate.agent.files.FileChange;
import dev.nameplate.agent.kubelet.Handoffs;
import dev.nameplate.agent.settings.Setting;
import dev.nameplate.agent.settings.Settings;
import dev.nameplate.agent.state.StateFolder;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.core.identity.Distribution;
import dev.nameplate.core.identity.Enrolment;
import dev.nameplate.core.identity.Leaving;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Invocation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@code reset}: forgets the machine or, after a repair, accepts its new hardware. */
record Reset(Invocation invocation, Disk disk) {
  ExitStatus run(Map<Setting, String> typed) {
    Settings settings = Settings.load(typed, invocation);
    StateFolder state = new StateFolder(settings.host());
    Report report = new Report(invocation, settings);
    boolean sameMachine = settings.isOn(Setting.SAME_MACHINE);
    boolean dryRun = settings.isOn(Setting.DRY_RUN);
    Optional<Finding> objection =
        sameMachine ? Optional.empty() : credentialsRemain(settings, state);
    if (objection.isPresent()) {
      report.changes(List.of(objection.get()), List.of(), dryRun);
      return ExitStatus.FINDINGS;
    }
    Supplier<List<FileChange>> plan =
        () ->
            (sameMachine ? acceptHardware(state) : forget(settings, state))
                .filter(FileChange::isNeeded)
                .toList();
    List<FileChange> changes = dryRun ? plan.get() : state.change(disk, plan, Function.identity());
    report.changes(List.of(), changes, dryRun);
    return ExitStatus.OK;
  }

  /**
   * The state is all that tells this machine from a copy of its disk, so it outlasts the
   * credentials.
   */
  private static Optional<Finding> credentialsRemain(Settings settings, StateFolder state) {
    List<Distribution> installed = Survey.distributions(settings);
    Distribution distribution = installed.size() == 1 ? installed.get(0) : null;
    Optional<Enrolment> enrolment =
        distribution == null
            ? Handoffs.anyEnrolment(state.host(), state.credentialFiles())
            : Handoffs.of(distribution, state.host()).enrolment();
    return enrolment.map(
        found ->
            AgentCode.CREDENTIALS_REMAIN.warning(
                "nothing is reset: kubelet's credentials are still in "
                    + found.file()
                    + ", and a copy of this disk could use them unnoticed",
                Leaving.step(distribution)
                    + ", then reset again; after a hardware repair, give --same-machine"));
  }

  private static Stream<FileChange> forget(Settings settings, StateFolder state) {
    return Stream.concat(
        Survey.distributions(settings).stream()
            .flatMap(each -> Handoffs.of(each, state.host()).withdraw().stream()),
        state.forget().stream());
  }

  private static Stream<FileChange> acceptHardware(StateFolder state) {
    Optional<FileChange> accepted =
        state
            .pin(unused -> {})
            .map(
                pin ->
                    state.remember(
                        pin.onNewHardware(
                            state.heldFor().orElse(null), state.host().dmi().uuid().orElse(null))));
    return Stream.concat(accepted.stream(), Stream.of(state.release()));
  }
}
