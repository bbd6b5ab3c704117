package dev.nameplate.cli.cloudconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nameplate.cloudconfig.Draft;
import dev.nameplate.cloudconfig.source.ClientSettings;
import dev.nameplate.process.AtomicFile;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "render", description = "Generate a cloud.conf from credentials that you have.")
final class RenderCommand implements Callable<ExitStatus> {
  @Option(names = "--from-env", description = "From the OS_* variables.")
  boolean fromEnvironment;

  @Option(names = "--set", paramLabel = "Section.key=value", description = "Set any key.")
  List<String> settings = new ArrayList<>();

  @Option(names = "--out", paramLabel = "FILE", description = "Write this file, with mode 0600.")
  @Nullable Path out;

  private final Invocation invocation;

  RenderCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public ExitStatus call() {
    if (!fromEnvironment) {
      throw Failure.badInput("name a source: --from-env");
    }
    Draft draft = ClientSettings.fromVariables(invocation.environment());
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      if (parts.length < 2) {
        throw Failure.badInput("--set takes Section.key=value");
      }
      draft.set(parts[0], parts[1]);
    }
    byte[] content = draft.render();
    if (out == null) {
      invocation.out().print(new String(content, UTF_8));
      return ExitStatus.OK;
    }
    try {
      AtomicFile.write(out, content, AtomicFile.Access.PRIVATE);
    } catch (IOException error) {
      throw Failure.badInput("cannot write " + out + ": " + Failure.reason(error), error);
    }
    return ExitStatus.OK;
  }
}
