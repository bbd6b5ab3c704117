package dev.nameplate.process;

import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The flags of every command. Mix them into the top one. */
public final class StandardOptions {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show stack traces and more detail on stderr.")
  boolean verbose;

  public boolean verbose() {
    return verbose;
  }
}
