package dev.nameplate.cli;

import dev.nameplate.process.ExitStatus;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "completion", description = "Print the completion script for bash and zsh.")
final class CompletionCommand implements Callable<ExitStatus> {
  @Spec CommandSpec spec;

  @Override
  public ExitStatus call() {
    CommandSpec root = spec.root();
    spec.commandLine().getOut().print(AutoComplete.bash(root.name(), root.commandLine()));
    return ExitStatus.OK;
  }
}
