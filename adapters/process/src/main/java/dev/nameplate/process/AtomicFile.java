package dev.nameplate.process;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Set;

/** Replaces a file so that a reader, or a crash, finds the old one or the new one. */
public final class AtomicFile {
  /** Who may read a file. */
  public enum Access {
    PRIVATE("rw-------"),
    PUBLIC("rw-r--r--");

    private final String mode;

    Access(String mode) {
      this.mode = mode;
    }

    Set<PosixFilePermission> permissions() {
      return PosixFilePermissions.fromString(mode);
    }
  }

  private AtomicFile() {}

  /** Whether writing would change nothing. */
  public static boolean holds(Path file, byte[] content, Access access) throws IOException {
    return Files.isRegularFile(file)
        && Files.size(file) == content.length
        && Arrays.equals(Files.readAllBytes(file), content)
        && (!isPosix(file)
            || access == Access.PUBLIC
            || Files.getPosixFilePermissions(file).equals(access.permissions()));
  }

  /**
   * Writes the file, and its folders, unless it is already right. A symbolic link is followed. A
   * public file that exists keeps its mode.
   *
   * @return whether anything was written
   */
  public static boolean write(Path file, byte[] content, Access access) throws IOException {
    if (holds(file, content, access)) {
      return false;
    }
    boolean exists = Files.exists(file);
    if (exists && !Files.isRegularFile(file)) {
      throw new IOException("it is not a regular file");
    }
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();
    Path folder = Files.createDirectories(requireNonNull(target.getParent()));
    // A temporary file is 0600 from its first byte, and no drop-in reader takes its suffix.
    Path temporary = Files.createTempFile(folder, ".nameplate-", ".tmp");
    try {
      try (FileChannel channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
        for (ByteBuffer rest = ByteBuffer.wrap(content); rest.hasRemaining(); ) {
          channel.write(rest);
        }
        if (isPosix(target)) {
          Files.setPosixFilePermissions(
              temporary,
              exists && access == Access.PUBLIC
                  ? Files.getPosixFilePermissions(target)
                  : access.permissions());
        }
        channel.force(true);
      }
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
    if (isPosix(folder)) {
      try (FileChannel entries = FileChannel.open(folder)) {
        entries.force(true);
      }
    }
    return true;
  }

  /** Removes what a killed writer left in the file's folder. No other may be at work there. */
  public static void removeLeftoversBeside(Path file) throws IOException {
    Path folder =
        requireNonNull(
            (Files.exists(file) ? file.toRealPath() : file.toAbsolutePath()).getParent());
    if (Files.isDirectory(folder)) {
      try (var leftovers = Files.newDirectoryStream(folder, ".nameplate-*.tmp")) {
        for (Path leftover : leftovers) {
          Files.deleteIfExists(leftover);
        }
      }
    }
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
