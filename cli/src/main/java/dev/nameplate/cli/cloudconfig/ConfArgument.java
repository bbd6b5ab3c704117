package dev.nameplate.cli.cloudconfig;

import dev.nameplate.cloudconfig.EffectiveConfig;
import dev.nameplate.cloudconfig.source.ConfSource;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.UserFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.Set;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The file that {@code check} and {@code show} read, and the form of their output. */
final class ConfArgument {
  enum Format {
    TEXT,
    JSON
  }

  @Parameters(
      paramLabel = "FILE",
      description = "A cloud.conf, or a Secret or ConfigMap manifest that holds one; - for stdin.")
  Path file = Path.of("-");

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "The manifest's key that holds the cloud.conf, if it has several.")
  String key = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "text|json",
      description = "Default: text.")
  Format format = Format.TEXT;

  EffectiveConfig read(Invocation invocation) {
    try {
      ConfSource source =
          isStdin()
              ? ConfSource.of("stdin", UserFile.bytes(invocation.in(), "stdin"), key)
              : ConfSource.of(file.toString(), UserFile.bytes(file), key);
      return new EffectiveConfig(source, invocation.environment());
    } catch (IOException error) {
      throw Failure.badInput("cannot read stdin: " + Failure.reason(error), error);
    }
  }

  boolean isReadableByOthers() {
    try {
      return !isStdin()
          && Files.isRegularFile(file)
          && !Collections.disjoint(
              Files.getPosixFilePermissions(file),
              Set.of(PosixFilePermission.GROUP_READ, PosixFilePermission.OTHERS_READ));
    } catch (IOException | UnsupportedOperationException noModeToJudge) {
      return false;
    }
  }

  private boolean isStdin() {
    return file.toString().equals("-");
  }
}
