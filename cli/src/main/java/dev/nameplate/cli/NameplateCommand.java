package dev.nameplate.cli;

import dev.nameplate.cli.audit.AuditCommand;
import dev.nameplate.cli.cloudconfig.CloudConfigCommand;
import dev.nameplate.cli.explain.ExplainCommand;
import dev.nameplate.cli.fix.FixCommand;
import dev.nameplate.cli.fix.UndoCommand;
import dev.nameplate.process.CommandRunner;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.StandardOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The top of the command tree. */
@Command(
    name = "nameplate",
    description = "Audits, explains and fixes the identity of Kubernetes and OpenShift nodes.")
public final class NameplateCommand {
  @Mixin StandardOptions standard = new StandardOptions();

  private NameplateCommand() {}

  public static int run(Invocation invocation, String... arguments) {
    CommandLine command = new CommandLine(new NameplateCommand());
    command.addSubcommand(new AuditCommand(invocation));
    command.addSubcommand(new ExplainCommand(invocation));
    command.addSubcommand(new FixCommand(invocation));
    command.addSubcommand(new UndoCommand(invocation));
    command.addSubcommand(CloudConfigCommand.create(invocation));
    command.addSubcommand(new CompletionCommand());
    int status = CommandRunner.run(command, invocation, arguments);
    // A pipe whose reader has seen enough fails too, and that is no fault.
    if (invocation.out().checkError() && Files.isRegularFile(Path.of("/dev/stdout"))) {
      invocation
          .err()
          .println(
              "nameplate: the output is cut short, because its file could not be written; make room"
                  + " on that disk");
      return ExitStatus.UNDECIDED.code();
    }
    return status;
  }
}
