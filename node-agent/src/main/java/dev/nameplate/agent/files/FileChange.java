package dev.nameplate.agent.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nameplate.process.AtomicFile;
import dev.nameplate.process.AtomicFile.Access;
import dev.nameplate.process.UserFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one file should become. No content means that it should not exist. */
public final class FileChange {
  private final Path file;
  private final byte @Nullable [] content;
  private final Access access;
  private final boolean shown;

  private FileChange(Path file, byte @Nullable [] content, Access access, boolean shown) {
    this.file = file;
    this.content = content;
    this.access = access;
    this.shown = shown;
  }

  public static FileChange text(Path file, String text) {
    return new FileChange(file, text.getBytes(UTF_8), Access.PUBLIC, true);
  }

  /** The agent's own notes, whose difference tells an operator nothing. */
  public static FileChange state(Path file, String text) {
    return new FileChange(file, text.getBytes(UTF_8), Access.PUBLIC, false);
  }

  public static FileChange secret(Path file, byte[] content) {
    return new FileChange(file, content.clone(), Access.PRIVATE, false);
  }

  public static FileChange removal(Path file) {
    return new FileChange(file, null, Access.PUBLIC, false);
  }

  public Path file() {
    return file;
  }

  public boolean removes() {
    return content == null;
  }

  public boolean isNeeded() {
    try {
      return content == null ? Files.exists(file) : !AtomicFile.holds(file, content, access);
    } catch (IOException unreadable) {
      return true;
    }
  }

  /** The lines that go and come. Lines that stay are left out, as they may hold secrets. */
  public List<String> difference() {
    if (content == null || !shown) {
      return access == Access.PRIVATE
          ? List.of("(mode 0600; the content is not shown)")
          : List.of();
    }
    List<String> before =
        Files.isRegularFile(file) ? UserFile.text(file).lines().toList() : List.of();
    List<String> after = new String(content, UTF_8).lines().toList();
    return Stream.concat(missing(before, after, "-"), missing(after, before, "+")).toList();
  }

  void carryOut() throws IOException {
    if (content == null) {
      Files.deleteIfExists(file);
    } else {
      AtomicFile.removeLeftoversBeside(file);
      AtomicFile.write(file, content, access);
    }
  }

  private static Stream<String> missing(List<String> lines, List<String> from, String sign) {
    Set<String> present = Set.copyOf(from);
    return lines.stream().filter(line -> !present.contains(line)).map(line -> sign + line);
  }
}
