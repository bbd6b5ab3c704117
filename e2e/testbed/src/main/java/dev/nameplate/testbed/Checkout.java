package dev.nameplate.testbed;

import java.nio.file.Files;
import java.nio.file.Path;

/** The working copy that the tests run from. */
public final class Checkout {
  private Checkout() {}

  public static Path root() {
    return Path.of(System.getProperty("checkout", ".")).toAbsolutePath().normalize();
  }

  public static Path file(String relative) {
    return root().resolve(relative);
  }

  /** A pinned program such as {@code kubectl} or {@code helm}, fetched on first use. */
  public static synchronized Path tool(String name) {
    Path tool = file(".tools/bin/" + name);
    if (!Files.isExecutable(tool)) {
      Command.of(file("scripts/fetch-tools"), name).inheritEnvironment().run().orThrow();
    }
    return tool;
  }
}
