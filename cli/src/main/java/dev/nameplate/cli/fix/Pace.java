package dev.nameplate.cli.fix;

import dev.nameplate.core.plan.DisruptionBudget;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import io.quarkus.runtime.configuration.DurationConverter;
import java.time.Duration;
import picocli.CommandLine.Option;

/** The flags that say how fast consented, disruptive changes go. */
final class Pace {
  @Option(
      names = "--disruption-nodes",
      paramLabel = "N",
      description =
          "How many Nodes are disrupted at a time. Default: "
              + DisruptionBudget.DEFAULT_NODES
              + ".")
  int nodes = DisruptionBudget.DEFAULT_NODES;

  @Option(
      names = "--disruption-pause",
      paramLabel = "DURATION",
      description = "The least time that each of them keeps its turn. Default: 10s.")
  String pause = DisruptionBudget.DEFAULT_PAUSE.toString();

  @Option(
      names = "--disruption-timeout",
      paramLabel = "DURATION",
      description = "How long to wait for one of them to be well again. Default: 30m.")
  String timeout = "30m";

  Rounds rounds(Invocation invocation) {
    if (nodes < 1) {
      throw Failure.badInput("--disruption-nodes is " + nodes + "; give at least 1");
    }
    return new Rounds(
        nodes,
        duration("--disruption-pause", pause),
        duration("--disruption-timeout", timeout),
        invocation.err());
  }

  private static Duration duration(String flag, String text) {
    try {
      Duration duration = DurationConverter.parseDuration(text);
      if (duration == null || duration.isNegative()) {
        throw new IllegalArgumentException(text);
      }
      return duration;
    } catch (IllegalArgumentException garbled) {
      throw Failure.badInput(
          flag + " is '" + text + "'; give a duration such as 30s or 5m", garbled);
    }
  }
}
