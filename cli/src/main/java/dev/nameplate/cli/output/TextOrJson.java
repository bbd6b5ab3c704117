package dev.nameplate.cli.output;

import picocli.CommandLine.Option;

/** The output flag of the commands that have two formats. */
public final class TextOrJson {
  enum Format {
    TEXT,
    JSON
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "text|json",
      description = "Default: text.")
  Format format = Format.TEXT;

  public boolean isJson() {
    return format == Format.JSON;
  }
}
