package dev.nameplate.testbed.cloud;

import java.util.List;
import java.util.stream.Stream;

/** How a fake cloud misbehaves. */
public sealed interface Fault {
  /** An error status, with the body that the cloud itself would send. */
  record Status(int code) implements Fault {}

  /** 429, with {@code Retry-After}. */
  record Throttled(int seconds) implements Fault {}

  /** A status with a proxy's HTML page. */
  record ProxyPage(int code) implements Fault {}

  /** No answer until the fake is closed. */
  record Hang() implements Fault {}

  /** The connection closes halfway through the body. */
  record Cut() implements Fault {}

  /** Half of the body, as a reply that is whole in HTTP's terms. */
  record Truncated() implements Fault {}

  /** Every kind that must read as "unknown". */
  static List<Fault> all() {
    return Stream.concat(
            Stream.of(400, 401, 403, 404, 429, 500, 502, 503).map(Status::new),
            Stream.<Fault>of(
                new ProxyPage(404), new ProxyPage(200), new Hang(), new Cut(), new Truncated()))
        .toList();
  }
}
