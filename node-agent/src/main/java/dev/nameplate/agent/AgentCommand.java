package dev.nameplate.agent;

import dev.nameplate.agent.settings.Setting;
import dev.nameplate.process.CommandRunner;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.StandardOptions;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The command tree. It is built from {@link Setting}, which also names the file's keys. */
final class AgentCommand {
  private final CommandLine top;

  private AgentCommand() {
    CommandSpec spec = CommandSpec.create().interpolateVariables(false).name("nameplate-agent");
    spec.usageMessage().description("Gives kubelet this machine's identity before it registers.");
    spec.addMixin("standard", CommandSpec.forAnnotatedObject(new StandardOptions()));
    Setting.SHARED.forEach(setting -> spec.addOption(option(setting).hidden(true).build()));
    top = new CommandLine(spec);
  }

  static int run(Invocation invocation, Surroundings surroundings, String... arguments) {
    AgentCommand agent = new AgentCommand();
    agent.add(
        "identify",
        "Show who this machine is, and where each value comes from. Writes nothing.",
        Setting.OF_IDENTIFY,
        typed -> new Identify(invocation, surroundings).run(typed));
    agent.add(
        "apply",
        "Hand this machine's identity to kubelet, and remember it.",
        Setting.OF_APPLY,
        typed -> new Apply(invocation, surroundings).run(typed));
    agent.add(
        "reset",
        "Forget this machine, and take back what kubelet was handed.",
        Setting.OF_RESET,
        typed -> new Reset(invocation, surroundings.disk()).run(typed));
    return CommandRunner.run(agent.top.setOverwrittenOptionsAllowed(true), invocation, arguments);
  }

  private void add(
      String name,
      String description,
      Set<Setting> settings,
      Function<Map<Setting, String>, ExitStatus> action) {
    Callable<ExitStatus> command = () -> action.apply(typedFlags());
    CommandSpec spec =
        CommandSpec.wrapWithoutInspection(command).interpolateVariables(false).name(name);
    spec.usageMessage()
        .description(description)
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .longOptionsMaxWidth(30)
        .footer("%nA setting comes from its flag, else NAMEPLATE_<FLAG>, else the config file.");
    settings.forEach(setting -> spec.addOption(option(setting).build()));
    top.addSubcommand(name, new CommandLine(spec));
  }

  /** Every value stays text here, so that a bad one is judged when the machine is known. */
  private static OptionSpec.Builder option(Setting setting) {
    OptionSpec.Builder option =
        setting == Setting.OUTPUT
            ? OptionSpec.builder("-o", setting.flag())
            : OptionSpec.builder(setting.flag());
    option.type(String.class).paramLabel(setting.label()).description(setting.description());
    return setting.isSwitch() ? option.arity("0..1").fallbackValue("true") : option;
  }

  private Map<Setting, String> typedFlags() {
    Map<Setting, String> typed = new EnumMap<>(Setting.class);
    for (ParseResult parsed = top.getParseResult(); parsed != null; parsed = parsed.subcommand()) {
      for (Setting setting : Setting.values()) {
        OptionSpec option = parsed.matchedOption(setting.flag());
        if (option != null) {
          List<String> values = option.stringValues();
          typed.put(
              setting, setting.isList() ? String.join(",", values) : values.get(values.size() - 1));
        }
      }
    }
    return typed;
  }
}
