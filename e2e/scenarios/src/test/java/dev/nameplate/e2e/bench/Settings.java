package dev.nameplate.e2e.bench;

import dev.nameplate.testbed.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What {@code make bench} was asked for.
 *
 * @param nodes the size of the largest live cluster; every other size is a multiple or part of it
 */
record Settings(
    List<String> rows,
    int nodes,
    int runs,
    Optional<Path> nodelink,
    Optional<String> cloudInitReader) {

  static Settings from(Map<String, String> environment) {
    Function<String, Optional<String>> variable =
        name -> Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    Optional<Path> nodelink = variable.apply("NODELINK").map(Checkout::file);
    if (nodelink.filter(file -> !Files.isRegularFile(file)).isPresent()) {
      throw new IllegalArgumentException("NODELINK must name a binary, not " + nodelink.get());
    }
    return new Settings(
        List.of(variable.apply("ROWS").orElse("peers").strip().split("[,\\s]+")),
        number("NODES", variable.apply("NODES").orElse("5000"), 10),
        number("RUNS", variable.apply("RUNS").orElse("3"), 1),
        nodelink,
        variable.apply("CLOUD_INIT_READER"));
  }

  /** Commands that end in milliseconds are noisier, and cheap to repeat. */
  int shortRuns() {
    return 5 * runs;
  }

  private static int number(String name, String text, int least) {
    if (!text.matches("\\d{1,6}") || Integer.parseInt(text) < least) {
      throw new IllegalArgumentException(
          name + " must be a number from " + least + " to 999999, not '" + text + "'");
    }
    return Integer.parseInt(text);
  }
}
