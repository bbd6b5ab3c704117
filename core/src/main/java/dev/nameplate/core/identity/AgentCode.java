package dev.nameplate.core.identity;

import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.FindingCode;
import dev.nameplate.core.finding.Severity;

/** What the agent can find on a machine. */
public enum AgentCode implements FindingCode {
  PLATFORM_UNKNOWN,
  INSTANCE_UNREADABLE,
  SOURCES_DISAGREE,
  SOURCE_SKIPPED,
  VALUE_ADJUSTED,
  INSTANCE_RENAMED,
  MACHINE_CLONED,
  HARDWARE_CHANGED,
  CERTIFICATE_UNREADABLE,
  NAME_UNUSABLE,
  NAME_ADJUSTED,
  NAME_CONFLICT,
  NAME_MISMATCH,
  NAME_PINNED,
  PROVIDER_ID_WITHHELD,
  PROVIDER_ID_CONFLICT,
  NODE_IP_UNDECIDED,
  NODE_IP_EXCLUDED,
  SETTING_NOT_HANDED,
  LABEL_NEEDS_CONTROLLER,
  JOIN_NAME,
  CONFIG_READABLE,
  STATE_CORRUPT,
  CREDENTIALS_REMAIN,
  CLOUD_CONFIG_NOT_INSTALLED;

  public Finding info(String message, String remedy) {
    return Finding.of(this, Severity.INFO, message, remedy);
  }

  public Finding warning(String message, String remedy) {
    return Finding.of(this, Severity.WARNING, message, remedy);
  }

  public Finding error(String message, String remedy) {
    return Finding.of(this, Severity.ERROR, message, remedy);
  }
}
