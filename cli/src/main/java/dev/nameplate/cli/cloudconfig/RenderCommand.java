package dev.nameplate.cli.cloudconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nameplate.cloudconfig.Draft;
import dev.nameplate.cloudconfig.source.AnsibleInventory;
import dev.nameplate.cloudconfig.source.AnsibleInventory.CaBundle;
import dev.nameplate.cloudconfig.source.ClientSettings;
import dev.nameplate.cloudconfig.source.CloudsYaml;
import dev.nameplate.cloudconfig.source.OpenRc;
import dev.nameplate.process.AtomicFile;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.TerminalText;
import dev.nameplate.process.UserFile;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "render",
    description = "Generate a cloud.conf from credentials that you have.",
    sortOptions = false)
final class RenderCommand implements Callable<ExitStatus> {
  @Option(names = "--from-env", description = "From the OS_* variables.")
  boolean fromEnvironment;

  @Option(
      names = "--from-clouds",
      paramLabel = "FILE",
      description = "From a clouds.yaml, with its secure.yaml and profile.")
  @Nullable Path clouds;

  @Option(
      names = "--cloud",
      paramLabel = "NAME",
      description = "The entry of clouds.yaml. Default: OS_CLOUD, or the only one.")
  String cloud = "";

  @Option(
      names = "--from-openrc",
      paramLabel = "FILE",
      description = "From an openrc file, which is read and never run.")
  @Nullable Path openRc;

  @Option(
      names = "--from-inventory",
      paramLabel = "FILE",
      description = "From an openshift-ansible inventory, in INI or YAML.")
  @Nullable Path inventory;

  @Option(
      names = "--set",
      paramLabel = "Section.key=value",
      description = "Set any key; an empty value removes it.")
  List<String> settings = new ArrayList<>();

  @Option(names = "--secret", description = "Wrap the result in a Kubernetes Secret.")
  boolean secret;

  @Option(
      names = "--secret-name",
      paramLabel = "[NAMESPACE/]NAME",
      description = "Default: kube-system/cloud-config.")
  String secretName = "kube-system/cloud-config";

  @Option(names = "--out", paramLabel = "FILE", description = "Write this file, with mode 0600.")
  @Nullable Path out;

  @Option(
      names = "--ca-out",
      paramLabel = "FILE",
      description = "Write the CA bundle that the inventory holds to this file.")
  @Nullable Path caOut;

  private final Invocation invocation;
  private Optional<CaBundle> ca = Optional.empty();

  RenderCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public ExitStatus call() {
    List<Map.Entry<String, String>> overrides =
        settings.stream().map(RenderCommand::override).toList();
    Draft draft = source(overrides);
    overrides.forEach(override -> draft.set(override.getKey(), override.getValue()));
    // Before rendering, since a note often explains why that fails.
    draft.notes().forEach(this::note);
    byte[] conf = draft.render();
    refuseIfGarbled(conf);
    byte[] content = secret ? SecretManifest.of(secretName, conf, ca) : conf;
    if (caOut != null) {
      write(
          caOut,
          ca.orElseThrow(
                  () ->
                      Failure.badInput(
                          "--ca-out needs an inventory that holds a CA bundle; leave it out"))
              .pem()
              .getBytes(UTF_8),
          AtomicFile.Access.PUBLIC);
    }
    if (out == null) {
      invocation.out().print(new String(content, UTF_8));
    } else {
      write(out, content, AtomicFile.Access.PRIVATE);
    }
    ca.ifPresent(
        bundle ->
            note(
                "the inventory's CA bundle belongs at "
                    + bundle.path()
                    + " where the cloud controller runs"
                    + (secret
                        ? "; the Secret holds it too"
                        : caOut == null ? "; --ca-out writes it" : "")));
    return ExitStatus.OK;
  }

  private Draft source(List<Map.Entry<String, String>> overrides) {
    Map<String, String> environment = invocation.environment();
    if (Stream.of(clouds, openRc, inventory).filter(Objects::nonNull).count()
        != (fromEnvironment ? 0 : 1)) {
      throw Failure.badInput(
          "name one source: --from-env, --from-clouds, --from-openrc or --from-inventory");
    }
    if (clouds != null) {
      String region =
          overrides.stream()
              .filter(override -> override.getKey().matches("(?i)(Global\\.)?region"))
              .map(Map.Entry::getValue)
              .reduce("", (earlier, later) -> later);
      return CloudsYaml.draft(clouds, cloud, region, environment);
    }
    if (!cloud.isEmpty()) {
      throw Failure.badInput("--cloud chooses an entry of clouds.yaml; use it with --from-clouds");
    }
    if (openRc != null) {
      return OpenRc.draft(openRc.toString(), UserFile.text(openRc), environment, this::ask);
    }
    if (inventory != null) {
      AnsibleInventory ansible = AnsibleInventory.read(inventory, environment);
      ca = ansible.ca();
      return ansible.draft();
    }
    if (invocation.variable("OS_CLOUD").isPresent()
        && invocation.variable("OS_AUTH_URL").isEmpty()) {
      note("OS_CLOUD names an entry of clouds.yaml, which --from-clouds reads");
    }
    return ClientSettings.fromVariables(environment);
  }

  /** The JVM replaces what the locale cannot decode in a variable or argument, without a word. */
  private void refuseIfGarbled(byte[] conf) {
    Predicate<String> garbled = text -> text.contains("\ufffd");
    if (garbled.test(new String(conf, UTF_8))
        && Stream.concat(settings.stream(), invocation.environment().values().stream())
            .anyMatch(garbled)) {
      throw Failure.badInput(
          "a variable or --set holds characters that this locale cannot read; run with"
              + " LC_ALL=C.UTF-8");
    }
  }

  private Optional<String> ask(String variable) {
    Console console = invocation.onTerminal() ? System.console() : null;
    return Optional.ofNullable(console)
        .map(terminal -> terminal.readPassword("%s: ", variable))
        .map(String::new);
  }

  private static Map.Entry<String, String> override(String setting) {
    String[] parts = setting.split("=", 2);
    if (parts.length < 2) {
      throw Failure.badInput("--set takes Section.key=value");
    }
    return Map.entry(parts[0].strip(), parts[1]);
  }

  private void write(Path file, byte[] content, AtomicFile.Access access) {
    try {
      for (Path source : Stream.of(clouds, openRc, inventory).filter(Objects::nonNull).toList()) {
        if (Files.exists(file) && Files.isSameFile(file, source)) {
          throw Failure.badInput(file + " is the source, which would be lost; write another file");
        }
      }
      AtomicFile.write(file, content, access);
    } catch (IOException error) {
      throw Failure.badInput(
          "cannot write "
              + file
              + ": "
              + Failure.reason(error)
              + "; check the path and its permissions",
          error);
    }
  }

  private void note(String note) {
    invocation.err().println("nameplate: " + TerminalText.safe(note));
  }
}
