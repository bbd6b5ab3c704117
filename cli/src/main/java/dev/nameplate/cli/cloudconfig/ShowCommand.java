package dev.nameplate.cli.cloudconfig;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cloudconfig.CloudConf;
import dev.nameplate.cloudconfig.EffectiveConfig;
import dev.nameplate.cloudconfig.Key;
import dev.nameplate.cloudconfig.Setting;
import dev.nameplate.cloudconfig.ValueType;
import dev.nameplate.cloudconfig.gcfg.Gcfg;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.JsonOutput;
import dev.nameplate.process.TerminalText;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "show",
    description = "Print the values as the cloud controller reads them, and where each comes from.")
final class ShowCommand implements Callable<ExitStatus> {
  private static final int WIDEST_ALIGNED = 64;

  @Mixin ConfArgument input = new ConfArgument();

  @Option(names = "--show-secrets", description = "Print passwords and tokens too.")
  boolean showSecrets;

  private final Invocation invocation;

  ShowCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public ExitStatus call() {
    EffectiveConfig config = input.read(invocation);
    config.file().accepted();
    CloudConf conf = config.conf();
    invocation.out().print(input.format == ConfArgument.Format.JSON ? json(conf) : text(conf));
    List<String> gaps =
        conf.globals().stream().flatMap(global -> config.unresolved(global).stream()).toList();
    gaps.forEach(
        gap ->
            invocation
                .err()
                .println(
                    "nameplate: the values from clouds.yaml are not shown: "
                        + TerminalText.safe(gap)));
    if (ExitStatus.of(config.findings()) != ExitStatus.OK) {
      invocation
          .err()
          .println("nameplate: this file has problems; 'nameplate cloud-config check' lists them");
    }
    return gaps.isEmpty() ? ExitStatus.OK : ExitStatus.FINDINGS;
  }

  private String json(CloudConf conf) {
    ObjectNode json = JsonOutput.object();
    conf.sections()
        .forEach(
            (section, settings) -> {
              ObjectNode keys = json.putObject(section.toString());
              settings.forEach(
                  (name, setting) -> {
                    switch (setting.key().type()) {
                      case LIST -> shown(setting).forEach(keys.putArray(name)::add);
                      case BOOLEAN -> keys.put(name, Boolean.parseBoolean(setting.value()));
                      case INTEGER, COUNT -> keys.put(name, new BigInteger(setting.value()));
                      default -> keys.put(name, shown(setting).get(0));
                    }
                  });
            });
    return JsonOutput.text(json);
  }

  private String text(CloudConf conf) {
    List<String> blocks = new ArrayList<>();
    conf.sections()
        .forEach(
            (section, settings) -> {
              int width =
                  settings.values().stream()
                      .flatMap(this::assignments)
                      .mapToInt(String::length)
                      .filter(length -> length <= WIDEST_ALIGNED)
                      .max()
                      .orElse(1);
              StringBuilder block =
                  new StringBuilder("[" + TerminalText.safe(section.toString()) + "]\n");
              for (Setting setting : settings.values()) {
                String origin =
                    TerminalText.safe(setting.origin())
                        + (setting.key().readBy() == Key.ReadBy.NOBODY
                            ? " (removed, and ignored)"
                            : "");
                assignments(setting)
                    .forEach(
                        line -> block.append(("%-" + width + "s  # %s\n").formatted(line, origin)));
              }
              blocks.add(block.toString());
            });
    return String.join("\n", blocks);
  }

  private Stream<String> assignments(Setting setting) {
    ValueType type = setting.key().type();
    return shown(setting).stream()
        .map(
            value ->
                setting.key().name()
                    + " = "
                    + TerminalText.safe(
                        type == ValueType.TEXT || type == ValueType.LIST
                            ? Gcfg.quote(value)
                            : value));
  }

  private List<String> shown(Setting setting) {
    return showSecrets ? setting.values() : setting.masked();
  }
}
