package dev.nameplate.metadata.source;

import static java.util.Objects.requireNonNull;

/** A source gave no usable answer. The message is the cause; a platform adds the next step. */
public final class Unreadable extends RuntimeException {
  /** What a caller can do about it. */
  public enum Kind {
    /** Nothing answered, so another endpoint may. */
    SILENT,
    /** The answer was wrong, and may be right later. */
    NOT_YET,
    FINAL
  }

  private final Kind kind;

  public Unreadable(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
