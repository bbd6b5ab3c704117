package dev.nameplate.testbed.metadata;

import java.util.Map;

/** One answer of the fake metadata server. */
public record Reply(int status, String body, Map<String, String> headers) {
  /** Accepts the request and says nothing. */
  public static final Reply SILENCE = new Reply(0, "", Map.of());

  /** A body that never ends. */
  public static final Reply ENDLESS =
      new Reply(200, "endless", Map.of("Transfer-Encoding", "chunked"));

  public static final Reply CAPTIVE_PORTAL =
      new Reply(
          200, "<html><body>Please sign in</body></html>", Map.of("Content-Type", "text/html"));

  public static Reply ok(String body) {
    return new Reply(200, body, Map.of("Content-Type", "text/plain"));
  }

  public static Reply status(int status) {
    return new Reply(status, "", Map.of());
  }

  public static Reply redirect(String location) {
    return new Reply(302, "", Map.of("Location", location));
  }
}
