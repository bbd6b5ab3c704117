package dev.nameplate.cli.cloudconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.cli.NameplateCommand;
import dev.nameplate.process.AtomicFile;
import dev.nameplate.process.Invocation;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A folder of files, and the command run in this JVM with {@code --verbose}. */
final class Workbench {
  static final String SECRET = "planted#secret;\"\\$";

  final Path folder = Scratch.folder("cloud-config");
  final Map<String, String> environment = new HashMap<>(Map.of("HOME", folder.toString()));
  String stdin = "";

  static String sample(String name) {
    return Scratch.read(Checkout.file("adapters/cloud-config/src/test/samples/" + name));
  }

  Path write(String name, String text) {
    return write(name, text.getBytes(UTF_8));
  }

  Path write(String name, byte[] content) {
    try {
      AtomicFile.write(folder.resolve(name), content, AtomicFile.Access.PRIVATE);
      return folder.resolve(name);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** Every secret of these tests holds "planted", and may show only where it was asked for. */
  Result nameplate(Object... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    List<String> arguments =
        Stream.concat(Arrays.stream(words).map(String::valueOf), Stream.of("--verbose")).toList();
    int status =
        NameplateCommand.run(
            new Invocation(
                new ByteArrayInputStream(stdin.getBytes(UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err),
                environment,
                false),
            arguments.toArray(String[]::new));
    boolean askedFor =
        arguments.contains("--show-secrets") || (arguments.contains("render") && status == 0);
    assertThat(err + (askedFor ? "" : out.toString())).doesNotContainIgnoringCase("planted");
    return new Result(status, out.toString(), err.toString());
  }

  Result run(Object... words) {
    return nameplate(Stream.concat(Stream.of("cloud-config"), Arrays.stream(words)).toArray());
  }

  /** Each finding of {@code check} as "code message; remedy", without this folder's path. */
  List<String> check(Path file, String... flags) {
    Result result =
        run(Stream.concat(Stream.of("check", file, "-o", "json"), Arrays.stream(flags)).toArray());
    return result
        .json()
        .path("findings")
        .valueStream()
        .map(
            finding ->
                finding.path("code").asText()
                    + " "
                    + finding.path("message").asText()
                    + "; "
                    + finding.path("remedy").asText())
        .map(text -> text.replace(folder + "/", ""))
        .toList();
  }

  /** What the cloud controller would read from the output of {@code render}, by Section.key. */
  Map<String, String> rendered(Object... flags) {
    Result result =
        run(Stream.concat(Stream.of("render"), Arrays.stream(flags)).toArray()).orThrow();
    return shown(write("rendered.conf", result.stdout()));
  }

  Map<String, String> shown(Path file) {
    Map<String, String> values = new TreeMap<>();
    run("show", file, "-o", "json", "--show-secrets")
        .orThrow()
        .json()
        .forEachEntry(
            (section, keys) ->
                keys.forEachEntry(
                    (key, value) ->
                        values.put(
                            section + "." + key,
                            value.isArray() ? value.toString() : value.asText())));
    return values;
  }

  /** The message of a run that must end as bad input, with nothing on stdout. */
  String refusal(Object... words) {
    Result result = run(words);
    assertThat(result.status()).as(result.stderr()).isEqualTo(2);
    assertThat(result.stdout()).isEmpty();
    return result
        .stderr()
        .lines()
        .takeWhile(line -> line.startsWith("nameplate: "))
        .collect(joining("\n"))
        .replace(folder + "/", "");
  }
}
