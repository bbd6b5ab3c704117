package dev.nameplate.testbed.openstack;

import static java.util.stream.Collectors.joining;

import dev.nameplate.testbed.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.TreeMap;

/** Writes cloud.conf files for tests, without the product's own writer. */
public final class CloudConfs {
  private CloudConfs() {}

  /** A file of mode 0600 with these keys in {@code [Global]}, and then the further lines. */
  public static Path write(Map<String, String> global, String... lines) {
    Path file =
        Scratch.write(
            Scratch.folder("cloud-conf").resolve("cloud.conf"),
            section("Global", global) + String.join("\n", lines) + "\n");
    try {
      return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For values with no quote or backslash. */
  public static String section(String header, Map<String, String> keys) {
    return new TreeMap<>(keys)
        .entrySet().stream()
            .map(key -> key.getKey() + " = \"" + key.getValue() + "\"\n")
            .collect(joining("", "[" + header + "]\n", ""));
  }
}
