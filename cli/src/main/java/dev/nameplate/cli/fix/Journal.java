package dev.nameplate.cli.fix;

import static java.util.Objects.requireNonNull;

import dev.nameplate.process.AtomicFile;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps every write of one run on disk before it is sent. The file appears with the first. */
final class Journal {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Path file;
  private final String server;
  private final PrintWriter err;
  private final List<JournalFormat.Entry> entries = new ArrayList<>();
  private boolean started;

  Journal(@Nullable Path chosen, String server, Invocation invocation) {
    this.file = chosen == null ? defaultFile(invocation) : chosen;
    this.server = server;
    this.err = invocation.err();
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw taken();
    }
  }

  /** Empty until something was about to be written. */
  Optional<Path> file() {
    return started ? Optional.of(file) : Optional.empty();
  }

  void intend(List<Write> writes) {
    if (!writes.isEmpty()) {
      save(
          Stream.concat(
                  entries.stream(),
                  writes.stream().map(write -> new JournalFormat.Entry(write, false)))
              .toList());
    }
  }

  /** Replaces the last intentions by those of them that were made, or may have been. */
  void settle(List<JournalFormat.Entry> outcome) {
    entries.addAll(outcome);
    if (started) {
      save(entries);
    }
  }

  private void save(List<JournalFormat.Entry> all) {
    boolean first = !started;
    try {
      if (first) {
        claim();
      }
      writeOrRelease(JournalFormat.write(new JournalFormat.Content(server, all)));
    } catch (IOException error) {
      throw Failure.undecided(
          "cannot keep the journal "
              + file
              + ": "
              + Failure.reason(error)
              + (first ? "; nothing was written" : "; the run has stopped")
              + ". Make room, or give --journal with another place",
          error);
    }
    if (first) {
      started = true;
      err.println("journal: " + TerminalText.safe(file.toString()));
    }
  }

  private void writeOrRelease(byte[] content) throws IOException {
    try {
      AtomicFile.write(file, content, AtomicFile.Access.PRIVATE);
    } catch (IOException error) {
      if (!started) {
        Files.deleteIfExists(file);
      }
      throw error;
    }
  }

  /** An empty file holds the name, so that two runs never share a journal. */
  private void claim() throws IOException {
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    try {
      if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createFile(
            file,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      } else {
        Files.createFile(file);
      }
    } catch (FileAlreadyExistsException another) {
      throw taken();
    }
  }

  private Failure taken() {
    return Failure.badInput(
        file + " exists, and a journal is never overwritten; give --journal with a new name");
  }

  private static Path defaultFile(Invocation invocation) {
    Path folder =
        invocation
            .variable("XDG_STATE_HOME")
            .or(() -> invocation.variable("LOCALAPPDATA"))
            .map(state -> Path.of(state, "nameplate"))
            .or(
                () ->
                    invocation
                        .variable("HOME")
                        .map(home -> Path.of(home, ".local", "state", "nameplate")))
            .orElse(Path.of("").toAbsolutePath());
    return folder.resolve(
        "fix-%s-%08x.json"
            .formatted(STAMP.format(Instant.now()), ThreadLocalRandom.current().nextInt()));
  }
}
