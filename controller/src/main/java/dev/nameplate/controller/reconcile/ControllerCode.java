package dev.nameplate.controller.reconcile;

import dev.nameplate.cluster.api.ApiError;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.FindingCode;
import dev.nameplate.core.finding.Severity;

/** What only a running controller can find. */
enum ControllerCode implements FindingCode {
  WRITE_FAILED;

  static Finding writeFailed(ObjectId subject, ApiError error) {
    return Finding.of(
            WRITE_FAILED,
            Severity.WARNING,
            "a write failed: " + error.getMessage(),
            "check the controller's rights, admission webhooks and the API server; it tries again"
                + " by itself")
        .about(subject.toString());
  }
}
