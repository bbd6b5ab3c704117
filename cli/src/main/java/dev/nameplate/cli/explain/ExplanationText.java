package dev.nameplate.cli.explain;

import static java.util.stream.Collectors.joining;

import dev.nameplate.cli.output.Lines;
import dev.nameplate.core.audit.Chain;
import dev.nameplate.core.audit.KeyOrigin;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.link.Candidate;
import java.util.List;
import java.util.Locale;

/** An explanation as aligned text. */
final class ExplanationText {
  private static final int STAGE_WIDTH = 12;
  private static final int STATE_WIDTH = 13;
  private static final String INDENT = " ".repeat(STAGE_WIDTH);

  private ExplanationText() {}

  static void print(Explanation explanation, Lines lines) {
    for (Chain.Step step : explanation.chain().steps()) {
      String objects = step.objects().stream().map(ObjectId::toString).collect(joining(", "));
      lines.print(
          Lines.padded(step.stage().label(), STAGE_WIDTH)
              + Lines.padded(step.state().id().replace('-', ' '), STATE_WIDTH),
          colour(step.state()),
          objects.isEmpty() ? step.note() : objects);
      String under = INDENT + " ".repeat(STATE_WIDTH);
      if (!objects.isEmpty() && !step.note().isEmpty()) {
        lines.print(under, step.note());
      }
      explanation.at(step).facts().forEach(fact -> lines.print(under, fact));
      List<Candidate> candidates = explanation.at(step).candidates();
      for (Candidate candidate : candidates) {
        lines.print(
            INDENT + Lines.padded("evidence", STATE_WIDTH),
            "that the Node is " + candidate.id() + ":");
        candidate
            .evidence()
            .forEach(
                evidence ->
                    lines.print(
                        under + Lines.padded(Explanation.weight(evidence), 17),
                        evidence.toString()));
      }
    }
    lines.blank();
    if (!explanation.keys().isEmpty()) {
      for (KeyOrigin key : explanation.keys()) {
        lines.print(
            Lines.padded(key.presence().name().toLowerCase(Locale.ROOT), STAGE_WIDTH),
            key.presence() == KeyOrigin.Presence.PRESENT ? Lines.Colour.PLAIN : Lines.Colour.RED,
            key.key().show(key.value()) + "  <- " + key.origin());
      }
      lines.blank();
    }
    lines.print(
        "",
        explanation
            .chain()
            .firstBroken()
            .map(
                step ->
                    "The first broken link is at the "
                        + step.stage().label()
                        + ": "
                        + step.note()
                        + ".")
            .orElse("No link that was checked is broken."));
    lines.blank();
  }

  private static Lines.Colour colour(Chain.State state) {
    return switch (state) {
      case SOUND -> Lines.Colour.GREEN;
      case BROKEN -> Lines.Colour.RED;
      case NOT_CHECKED -> Lines.Colour.YELLOW;
      case NONE -> Lines.Colour.PLAIN;
    };
  }
}
