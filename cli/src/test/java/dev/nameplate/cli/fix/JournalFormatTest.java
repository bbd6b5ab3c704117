package dev.nameplate.cli.fix;

import static dev.nameplate.cli.CliRun.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.cli.CliRun;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalFormatTest {
  private static final Path SAMPLE = Checkout.file("cli/src/test/resources/stored/journal-v1.json");

  @TempDir Path folder;

  @Test
  void theStoredSampleOpensAndIsWhatWeWrite() {
    JournalFormat.Content content = JournalFormat.read(SAMPLE);
    assertThat(content.entries())
        .extracting(JournalFormat.Entry::confirmed)
        .containsExactly(true, false);
    assertThat(content.entries().get(0).write().fields())
        .contains(new Write.Field("taint gpu:NoSchedule", "old", null));
    assertThat(new String(JournalFormat.write(content), UTF_8)).isEqualTo(Scratch.read(SAMPLE));
  }

  @Test
  void aCopySavedOnWindowsOpens() throws IOException {
    Path copy =
        Files.write(
            folder.resolve("copy"),
            ("\ufeff" + Scratch.read(SAMPLE).replace("\n", "\r\n"))
                .getBytes(StandardCharsets.UTF_16LE));
    assertThat(JournalFormat.read(copy)).isEqualTo(JournalFormat.read(SAMPLE));
  }

  @Test
  void anyOtherFileIsRefusedBeforeTheClusterIsAsked() {
    String sample = Scratch.read(SAMPLE);
    assertRefused(
        undo(sample.replace("\"version\": 1", "\"version\": 2")),
        2,
        "format version '2'",
        "reads version 1");
    assertRefused(undo(sample.substring(0, 400)), 2, "not a whole journal");
    assertRefused(undo("{}"), 2, "not a whole journal");
    assertRefused(undo(""), 2, "is empty");
    assertRefused(undo(sample.replace("\"Machine\"", "\"Secret\"")), 2, "damaged");
    assertRefused(undo(sample.replace("nodeRef", "spec")), 2, "damaged");
    assertRefused(undo(sample.replace("\"uid\"", "\"id\"")), 2, "damaged");
    assertRefused(undo("[".repeat(5000)), 2, "limits");
    assertRefused(CliRun.run("undo", folder.resolve("none")), 2, "no such file");
  }

  private Result undo(String journal) {
    return CliRun.run("undo", Scratch.write(folder.resolve("journal"), journal));
  }
}
