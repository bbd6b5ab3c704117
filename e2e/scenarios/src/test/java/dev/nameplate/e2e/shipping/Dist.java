package dev.nameplate.e2e.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.process.Version;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What {@code make dist} wrote. */
final class Dist {
  static final Path FOLDER = Checkout.file("target/dist");

  private Dist() {}

  /** The one file that matches the glob, where {@code %s} stands for the version. */
  static Path file(String glob) {
    try (var matches = Files.newDirectoryStream(FOLDER, glob.replace("%s", Version.CURRENT))) {
      List<Path> files = new ArrayList<>();
      matches.forEach(files::add);
      assertThat(files).as(glob).hasSize(1);
      return files.get(0);
    } catch (IOException e) {
      throw new UncheckedIOException("run 'make dist' first", e);
    }
  }

  /** Unpacks the program's archive into a new folder. */
  static Path unpack(String program) {
    Path folder = Scratch.folder("unpacked");
    Command.of("tar", "--strip-components=1", "-xzf", file(program + "-%s-*.tar.gz"))
        .in(folder)
        .run()
        .orThrow();
    return folder;
  }
}
