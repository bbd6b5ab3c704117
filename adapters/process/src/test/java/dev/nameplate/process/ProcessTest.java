package dev.nameplate.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ProcessTest {
  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @CommandLine.Command(name = "demo")
  class Demo implements Callable<ExitStatus> {
    @CommandLine.Mixin StandardOptions standard = new StandardOptions();

    @CommandLine.Option(names = "--node-name")
    String name = "default";

    @CommandLine.Option(names = "--apply")
    boolean apply;

    @Override
    public ExitStatus call() {
      if (name.equals("crash")) {
        throw new StackOverflowError("secret");
      }
      out.append(name + " " + apply);
      return ExitStatus.FINDINGS;
    }
  }

  private int run(Map<String, String> environment, String... arguments) {
    return CommandRunner.run(
        new CommandLine(new Demo()),
        new Invocation(
            InputStream.nullInputStream(),
            new PrintWriter(out),
            new PrintWriter(err),
            environment,
            false),
        arguments);
  }

  @Test
  void aCrashIsStatus3AndOneLine() {
    assertThat(run(Map.of(), "--node-name", "crash")).isEqualTo(3);
    assertThat(err.toString()).hasLineCount(1).doesNotContain("secret");
  }

  @Test
  void anUnknownFlagIsStatus2AndItsValueIsNotEchoed() {
    assertThat(run(Map.of(), "--pasword=secret")).isEqualTo(2);
    assertThat(err.toString()).isEqualTo("demo: unknown flag '--pasword'; see 'demo --help'\n");
  }

  @Test
  void theEnvironmentSetsValuesButNeverTurnsOnWrites() {
    assertThat(run(Map.of("NAMEPLATE_NODE_NAME", "env", "NAMEPLATE_APPLY", "true"))).isEqualTo(1);
    assertThat(out.toString()).isEqualTo("env false");
  }

  @Test
  void aValueFromTheEnvironmentStaysText() {
    run(Map.of("NAMEPLATE_NODE_NAME", "${sys:os.name} $$"));
    assertThat(out.toString()).isEqualTo("${sys:os.name} $$ false");
  }

  @Test
  void aFlagBeatsTheEnvironment() {
    run(Map.of("NAMEPLATE_NODE_NAME", "env"), "--node-name", "flag");
    assertThat(out.toString()).startsWith("flag");
  }

  @Test
  void theVersionIsThePoms() throws IOException {
    assertThat(run(Map.of(), "--version")).isZero();
    assertThat(Files.readString(Path.of("pom.xml")))
        .contains("<version>" + out.toString().strip().replace("demo ", "") + "</version>");
  }

  @Test
  void aReadableSecretIsMadePrivateAndThenLeftAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("cloud.conf"), "x");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    assertThat(AtomicFile.write(file, "x".getBytes(UTF_8), AtomicFile.Access.PRIVATE)).isTrue();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(AtomicFile.write(file, "x".getBytes(UTF_8), AtomicFile.Access.PRIVATE)).isFalse();
    assertThat(folder.toFile().list()).containsExactly("cloud.conf");
  }

  @Test
  void aFileSavedOnWindowsReadsLikeACleanOne() {
    assertThat(UserFile.text("\uFEFFa: é\r\n".getBytes(StandardCharsets.UTF_16LE), "f"))
        .isEqualTo("a: é\n");
  }

  @Test
  void escapesCannotReachTheTerminal() {
    assertThat(TerminalText.safe("a\u001b[2J\nb")).isEqualTo("a\\u001b[2J\\nb");
  }
}
