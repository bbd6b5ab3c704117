package dev.nameplate.agent.files;

import dev.nameplate.process.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Changes one file, all at once or not at all. */
public interface Disk {
  Disk REAL = FileChange::carryOut;

  void change(FileChange change) throws IOException;

  /** In order, and stopping at the first that fails. */
  default void change(List<FileChange> changes) {
    for (FileChange change : changes) {
      try {
        change(change);
      } catch (IOException error) {
        throw cannotWrite(change.file(), error);
      }
    }
  }

  static Failure cannotWrite(Path file, IOException error) {
    return Failure.undecided(
        "cannot write "
            + file
            + ": "
            + Failure.reason(error)
            + "; run as root, on a writable disk with free space, and try again",
        error);
  }
}
