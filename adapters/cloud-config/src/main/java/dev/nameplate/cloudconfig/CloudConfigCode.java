package dev.nameplate.cloudconfig;

import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.FindingCode;
import dev.nameplate.core.finding.Severity;

/** What can be wrong with a cloud.conf, or with logging in by it. */
public enum CloudConfigCode implements FindingCode {
  CONFIG_SYNTAX,
  CONFIG_VALUE_TYPE,
  CONFIG_VALUE_CUT,
  CONFIG_VALUE_QUOTES,
  CONFIG_VALUE_INVALID,
  CONFIG_KEY_UNKNOWN,
  CONFIG_KEY_REMOVED,
  CONFIG_KEY_REPEATED,
  CONFIG_SECTION_IGNORED,
  CONFIG_CREDENTIALS,
  CONFIG_TLS_INSECURE,
  CONFIG_FILE_MISSING,
  CONFIG_FILE_READABLE,
  CONFIG_CLOUDS_UNUSABLE,
  CONFIG_CLOUDS_IGNORED,
  CONFIG_CLOUDS_OVERRIDES,
  CONFIG_REGIONS,
  LOGIN_UNREACHABLE,
  LOGIN_TLS,
  LOGIN_ENDPOINT,
  LOGIN_CREDENTIALS,
  LOGIN_PROJECT,
  LOGIN_REGION,
  LOGIN_COMPUTE;

  /** A finding at a place such as {@code cloud.conf:4}. */
  public Finding at(String place, Severity severity, String cause, String remedy) {
    return Finding.of(this, severity, place + ": " + Setting.withoutStraySecret(cause), remedy);
  }
}
