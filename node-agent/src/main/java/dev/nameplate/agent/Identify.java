package dev.nameplate.agent;

import dev.nameplate.agent.settings.Setting;
import dev.nameplate.agent.settings.Settings;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.Decision;
import dev.nameplate.core.identity.Distribution;
import dev.nameplate.core.identity.Identity;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code identify}: decides as {@code apply} would, and only prints. */
record Identify(Invocation invocation, Surroundings surroundings) {
  ExitStatus run(Map<Setting, String> typed) {
    Settings settings = Settings.load(typed, invocation);
    Report report = new Report(invocation, settings);
    List<Distribution> installed = Survey.distributions(settings);
    Survey.Outcome outcome =
        new Survey(settings, surroundings, installed.size() == 1 ? installed.get(0) : null)
            .decide();
    Identity identity = identified(outcome.decision()).identity();
    List<Finding> findings =
        Stream.concat(outcome.findings().stream(), identity.findings().stream()).toList();
    report.identity(identity, findings);
    return ExitStatus.of(findings);
  }

  /** Ends the command on any other decision. */
  static Decision.Identified identified(Decision decision) {
    if (decision instanceof Decision.Identified identified) {
      return identified;
    }
    throw refusal(
        decision instanceof Decision.Held held
            ? held.why()
            : ((Decision.Undecided) decision).why());
  }

  static Failure refusal(Finding why) {
    return Failure.undecided(why.message() + "; " + why.remedy());
  }
}
