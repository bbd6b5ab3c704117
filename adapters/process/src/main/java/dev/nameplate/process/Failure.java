package dev.nameplate.process;

import static java.util.Objects.requireNonNull;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Ends a command with one line that names the thing, the cause and the next step. */
public final class Failure extends RuntimeException {
  private final ExitStatus status;

  private Failure(ExitStatus status, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.status = status;
  }

  public static Failure badInput(String message) {
    return new Failure(ExitStatus.BAD_INPUT, message, null);
  }

  /** {@code --verbose} prints the cause, so pass none that quotes a secret. */
  public static Failure badInput(String message, Throwable cause) {
    return new Failure(ExitStatus.BAD_INPUT, message, cause);
  }

  public static Failure undecided(String message) {
    return new Failure(ExitStatus.UNDECIDED, message, null);
  }

  public static Failure undecided(String message, Throwable cause) {
    return new Failure(ExitStatus.UNDECIDED, message, cause);
  }

  /** Any other error, which is a fault of the program's. */
  public static Failure of(Throwable error) {
    return error instanceof Failure known
        ? known
        : undecided(
            "internal error ("
                + error.getClass().getSimpleName()
                + "); run again with --verbose and report the output",
            error);
  }

  /** An error that leaves things as they were, and must not stop what comes after the command. */
  public static Failure survived(Throwable error, String outcome) {
    return new Failure(ExitStatus.FINDINGS, of(error).getMessage() + ". " + outcome, error);
  }

  /** The root cause in words, without the path that file errors give as their whole message. */
  public static String reason(Throwable error) {
    Throwable root = error;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof NoSuchFileException) {
      return "no such file";
    }
    if (root instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (root instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " is in the way";
    }
    String reason = root instanceof FileSystemException file ? file.getReason() : root.getMessage();
    return reason == null ? root.getClass().getSimpleName() : reason;
  }

  public ExitStatus status() {
    return status;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
