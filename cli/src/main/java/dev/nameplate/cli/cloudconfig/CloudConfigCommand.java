package dev.nameplate.cli.cloudconfig;

import dev.nameplate.process.Invocation;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code cloud-config} branch of the command tree. */
@Command(name = "cloud-config", description = "Check, show or generate an OpenStack cloud.conf.")
public final class CloudConfigCommand {
  private CloudConfigCommand() {}

  public static CommandLine create(Invocation invocation) {
    return new CommandLine(new CloudConfigCommand())
        .addSubcommand(new CheckCommand(invocation))
        .addSubcommand(new ShowCommand(invocation))
        .addSubcommand(new RenderCommand(invocation));
  }
}
