package dev.nameplate.agent.state;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.nameplate.agent.files.Disk;
import dev.nameplate.agent.files.FileChange;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.core.identity.Decision;
import dev.nameplate.core.identity.Pin;
import dev.nameplate.metadata.host.Host;
import dev.nameplate.metadata.source.Document;
import dev.nameplate.metadata.source.Unreadable;
import dev.nameplate.process.Failure;
import dev.nameplate.process.TerminalText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the agent remembers between runs. The units' drop-ins read the last two files too. */
public record StateFolder(Host host) {
  private static final String FOLDER = "/var/lib/nameplate/state/";
  private static final String PIN = FOLDER + "identity.json";
  private static final String HELD = FOLDER + "held";
  private static final String CREDENTIALS = FOLDER + "credentials";
  private static final Duration LOCK_PATIENCE = Duration.ofSeconds(30);

  /** Damaged state is reported, and counts as none. */
  public Optional<Pin> pin(Consumer<Finding> findings) {
    Path file = host.path(PIN);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Optional.of(
          PinFormat.read(Document.json(Document.limited(in, file.toString()), file.toString())));
    } catch (IOException | Unreadable | IllegalArgumentException damaged) {
      findings.accept(
          AgentCode.STATE_CORRUPT.warning(
              file
                  + " is damaged, so this run cannot tell a clone from the machine that it was made"
                  + " of",
              "nothing to do: 'apply' writes it anew as soon as the platform answers"));
      return Optional.empty();
    }
  }

  /** The instance that a recorded verdict holds kubelet back for. */
  public Optional<String> heldFor() {
    if (!host.has(HELD)) {
      return Optional.empty();
    }
    String found =
        host.attribute(HELD)
            .lines()
            .filter(line -> line.startsWith("found "))
            .findFirst()
            .orElse("found another instance");
    return Optional.of(found.substring("found ".length()));
  }

  /** Where kubelet keeps its credentials, if not in its distribution's usual place. */
  public List<String> credentialFiles() {
    return host.attribute(CREDENTIALS)
        .lines()
        .filter(line -> line.startsWith("/") && line.indexOf('\0') < 0)
        .toList();
  }

  public FileChange remember(Pin pin) {
    return FileChange.state(host.path(PIN), PinFormat.write(pin));
  }

  public FileChange rememberCredentialFiles(List<String> files) {
    Path file = host.path(CREDENTIALS);
    return files.isEmpty()
        ? FileChange.removal(file)
        : FileChange.state(file, String.join("\n", files) + "\n");
  }

  /** The drop-ins print the last line. */
  public FileChange hold(Decision.Held held) {
    return FileChange.state(
        host.path(HELD),
        Stream.of(
                "version " + PinFormat.VERSION,
                "found " + held.foundId(),
                held.why().message() + "; " + held.why().remedy())
            .map(line -> TerminalText.safe(line) + "\n")
            .collect(joining()));
  }

  public FileChange release() {
    return FileChange.removal(host.path(HELD));
  }

  public List<FileChange> forget() {
    return Stream.of(PIN, CREDENTIALS, HELD)
        .map(file -> FileChange.removal(host.path(file)))
        .toList();
  }

  /**
   * Carries a plan out. Most change nothing, and need no lock; the others are made again under it,
   * as another run may have written meanwhile.
   */
  public <P> P change(Disk disk, Supplier<P> planning, Function<P, List<FileChange>> changes) {
    P first = planning.get();
    if (changes.apply(first).isEmpty()) {
      return first;
    }
    return locked(
        () -> {
          P plan = planning.get();
          disk.change(changes.apply(plan));
          return plan;
        });
  }

  /** The kernel frees the lock of an agent that dies. */
  private <T> T locked(Supplier<T> action) {
    Path file = host.path(FOLDER + "lock");
    RetryPolicy<@Nullable FileLock> waiting =
        RetryPolicy.<@Nullable FileLock>builder()
            .handle(OverlappingFileLockException.class)
            .handleResult(null)
            .withDelay(Duration.ofMillis(20))
            .withMaxAttempts(-1)
            .withMaxDuration(LOCK_PATIENCE)
            .build();
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      // Private, since anyone who can open a file can lock it.
      try (FileChannel channel =
          FileChannel.open(
              file,
              Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
        if (Failsafe.with(waiting).get(() -> channel.tryLock()) == null) {
          throw Failure.undecided(
              "another agent has held " + file + " for 30s; wait for it to end, and try again");
        }
        return action.get();
      }
    } catch (IOException error) {
      throw Disk.cannotWrite(file, error);
    }
  }
}
