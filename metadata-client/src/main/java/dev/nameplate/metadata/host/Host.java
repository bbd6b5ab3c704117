package dev.nameplate.metadata.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nameplate.core.identity.Instance;
import dev.nameplate.process.Failure;
import dev.nameplate.process.UserFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A machine's file system, wherever it is mounted. */
public record Host(Path root) {
  private static final int MOST_LINKS = 40;

  /** Where a path on the machine is. Its symbolic links lead where they would on the machine. */
  public Path path(String onMachine) {
    Deque<Path> rest = new ArrayDeque<>();
    try {
      Path.of(onMachine).forEach(rest::add);
    } catch (InvalidPathException illegal) {
      throw Failure.badInput(
          "kubelet's configuration names "
              + Instance.quoted(onMachine)
              + ", which is not a path; correct it",
          illegal);
    }
    Path at = root;
    int links = 0;
    while (!rest.isEmpty()) {
      Path part = rest.pop();
      if (part.toString().equals("..")) {
        at = at.equals(root) ? root : requireNonNull(at.getParent());
        continue;
      }
      Path next = part.toString().equals(".") ? at : at.resolve(part);
      // Asking for a link in a missing folder costs an exception, and most paths are missing.
      Optional<Path> link =
          links < MOST_LINKS && Files.exists(at) ? linkAt(next) : Optional.empty();
      if (link.isEmpty()) {
        at = next;
        continue;
      }
      links++;
      Path target = link.get();
      boolean alreadyUnderRoot = target.startsWith(root.toAbsolutePath());
      Path remainder = alreadyUnderRoot ? root.toAbsolutePath().relativize(target) : target;
      for (int i = remainder.getNameCount() - 1; i >= 0; i--) {
        rest.push(remainder.getName(i));
      }
      at = target.isAbsolute() ? root : at;
    }
    return at;
  }

  public boolean has(String onMachine) {
    return Files.exists(path(onMachine));
  }

  /** A one-line kernel attribute; empty if it is missing, or only root may read it. */
  public String attribute(String onMachine) {
    try (InputStream in = Files.newInputStream(path(onMachine))) {
      return new String(in.readNBytes(4096), UTF_8).trim();
    } catch (IOException unreadable) {
      return "";
    }
  }

  /** The names in a folder, sorted; none if there is no such folder. */
  public List<String> list(String onMachine) {
    Path folder = path(onMachine);
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    } catch (IOException error) {
      throw Failure.badInput(
          "cannot list " + folder + ": " + Failure.reason(error) + "; run as root", error);
    }
  }

  /**
   * The text of a file that a person may have saved, if it exists. To systemd, a lone CR ends a
   * line.
   */
  public Optional<String> text(String onMachine) {
    Path file = path(onMachine);
    return Files.exists(file)
        ? Optional.of(UserFile.text(file).replace('\r', '\n'))
        : Optional.empty();
  }

  public String hostName() {
    String running = attribute("proc/sys/kernel/hostname");
    return running.isEmpty()
        ? text("etc/hostname")
            .orElse("")
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .findFirst()
            .orElse("")
        : running;
  }

  public Dmi dmi() {
    return new Dmi(this);
  }

  private static Optional<Path> linkAt(Path path) {
    try {
      return Files.isSymbolicLink(path)
          ? Optional.of(Files.readSymbolicLink(path))
          : Optional.empty();
    } catch (IOException justRemoved) {
      return Optional.empty();
    }
  }
}
