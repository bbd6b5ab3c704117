package dev.nameplate.testbed.metadata;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A machine's file system, as the agent's {@code --root} sees it. */
public record FakeHost(Path root) {
  /** A guest of Nova's libvirt driver. */
  public FakeHost openStack(String uuid) {
    return dmi("sys_vendor", "OpenStack Foundation")
        .dmi("product_name", "OpenStack Nova")
        .dmi("product_uuid", uuid);
  }

  public FakeHost dmi(String field, String value) {
    return write("sys/class/dmi/id/" + field, value + "\n");
  }

  public FakeHost hostName(String name) {
    return write("proc/sys/kernel/hostname", name + "\n");
  }

  /** A folder where the config drive's device would be. */
  public FakeHost configDrive(String metaData) {
    return write("dev/disk/by-label/config-2/openstack/latest/meta_data.json", metaData);
  }

  public FakeHost write(String path, String content) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      Files.writeString(root.resolve(path), content);
      return this;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  public String read(String path) {
    try {
      return Files.readString(root.resolve(path));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** Copies every file below the folder onto this machine. */
  public FakeHost copyFrom(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = root.resolve(folder.relativize(file).toString());
        Files.createDirectories(copy.getParent());
        Files.write(copy, Files.readAllBytes(file));
      }
      return this;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
