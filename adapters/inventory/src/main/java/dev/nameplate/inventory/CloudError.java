package dev.nameplate.inventory;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** A request that got no usable answer. Its message quotes neither the request nor the reply. */
public final class CloudError extends RuntimeException {
  /** How far the request got. */
  public enum Kind {
    UNREACHABLE,
    TIMED_OUT,
    TLS,
    REFUSED,
    MALFORMED
  }

  private final Kind kind;
  private final int status;
  private final Duration retryAfter;

  public CloudError(Kind kind, String message) {
    this(kind, message, 0, Duration.ZERO);
  }

  public CloudError(Kind kind, String message, int status, Duration retryAfter) {
    super(message);
    this.kind = kind;
    this.status = status;
    this.retryAfter = retryAfter;
  }

  public Kind kind() {
    return kind;
  }

  /** The HTTP status of a refusal, else 0. */
  public int status() {
    return status;
  }

  /** How long the cloud asked to be left alone. */
  public Duration retryAfter() {
    return retryAfter;
  }

  /** Whether the same request may work a moment later. */
  public boolean isPassing() {
    return kind == Kind.UNREACHABLE || status == 429 || status >= 500;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
