package dev.nameplate.cluster.api;

import static java.util.Objects.requireNonNull;

import dev.nameplate.process.Failure;
import org.jspecify.annotations.Nullable;

/** The API server refused a request, or could not be reached. */
public final class ApiError extends RuntimeException {
  public static final int UNREACHABLE = 0;
  public static final int UNAUTHORIZED = 401;
  public static final int FORBIDDEN = 403;
  public static final int NOT_FOUND = 404;
  public static final int CONFLICT = 409;
  public static final int GONE = 410;
  public static final int TOO_MANY_REQUESTS = 429;
  public static final int UNAVAILABLE = 503;

  private final int code;

  ApiError(int code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  /** The error inside whatever a future wrapped it in. */
  public static ApiError of(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof ApiError error) {
        return error;
      }
    }
    return new ApiError(UNREACHABLE, Failure.reason(thrown), thrown);
  }

  /** The HTTP status, or {@link #UNREACHABLE}. */
  public int code() {
    return code;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
