package dev.nameplate.process;

import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import java.util.Collection;

/** How a run of the agent or the CLI ended. */
public enum ExitStatus {
  OK(0),
  FINDINGS(1),
  BAD_INPUT(2),
  UNDECIDED(3);

  private final int code;

  ExitStatus(int code) {
    this.code = code;
  }

  public static ExitStatus of(Collection<Finding> findings) {
    return findings.stream().allMatch(finding -> finding.severity() == Severity.INFO)
        ? OK
        : FINDINGS;
  }

  public int code() {
    return code;
  }
}
