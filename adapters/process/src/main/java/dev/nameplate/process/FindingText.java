package dev.nameplate.process;

import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.NotChecked;
import dev.nameplate.core.finding.Severity;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;

/** Findings as aligned text. */
public final class FindingText {
  private static final int MOST_LISTED = 5;
  private static final int LABEL_WIDTH = 12;

  private final PrintWriter to;
  private final int width;
  private final boolean colour;

  public FindingText(Invocation invocation, PrintWriter to) {
    this.to = to;
    this.width = Math.max(20, invocation.columns() - LABEL_WIDTH);
    this.colour = invocation.wantsColour();
  }

  public void print(List<Finding> findings, List<NotChecked> notChecked) {
    findings.forEach(this::print);
    for (NotChecked skipped : notChecked) {
      field("not checked", skipped.what() + ": " + skipped.reason());
    }
  }

  private void print(Finding finding) {
    String severity = finding.severity().id();
    to.println(
        painted(severity, finding.severity())
            + " ".repeat(LABEL_WIDTH - severity.length())
            + finding.code().id());
    if (!finding.objects().isEmpty()) {
      field("  objects", String.join(", ", shortened(finding.objects())));
    }
    field("  cause", finding.message());
    String label = "  evidence";
    for (String evidence : shortened(finding.evidence())) {
      field(label, evidence);
      label = "";
    }
    if (finding.consequence() != null) {
      field("  effect", finding.consequence());
    }
    field("  remedy", finding.remedy());
    to.println();
  }

  private void field(String label, String text) {
    String lead = label;
    for (String line : TerminalText.wrap(TerminalText.safe(text), width)) {
      to.println(lead + " ".repeat(LABEL_WIDTH - lead.length()) + line);
      lead = "";
    }
  }

  private static List<String> shortened(List<String> items) {
    return items.size() <= MOST_LISTED + 1
        ? items
        : Stream.concat(
                items.stream().limit(MOST_LISTED),
                Stream.of("and " + (items.size() - MOST_LISTED) + " more (-o json lists all)"))
            .toList();
  }

  private String painted(String text, Severity severity) {
    int ansi =
        switch (severity) {
          case ERROR -> 31;
          case WARNING -> 33;
          case INFO -> 36;
        };
    return colour ? "\u001b[1;" + ansi + "m" + text + "\u001b[0m" : text;
  }
}
