package dev.nameplate.cli.cloudconfig;

import dev.nameplate.cloudconfig.CloudConfigCode;
import dev.nameplate.cloudconfig.EffectiveConfig;
import dev.nameplate.cloudconfig.gcfg.Section;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.NotChecked;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.inventory.openstack.LoginCheck;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Failure;
import dev.nameplate.process.FindingText;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.JsonOutput;
import dev.nameplate.process.TerminalText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Find what the cloud controller would refuse or misread.")
final class CheckCommand implements Callable<ExitStatus> {
  @Mixin ConfArgument input = new ConfArgument();

  @Option(
      names = "--login",
      description = "Also log in to Keystone, and reach the region's compute endpoint.")
  boolean login;

  private final Invocation invocation;
  private final List<Finding> findings = new ArrayList<>();
  private final List<NotChecked> notChecked = new ArrayList<>();
  private final List<String> passed = new ArrayList<>();

  CheckCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public ExitStatus call() {
    EffectiveConfig config = input.read(invocation);
    findings.addAll(config.findings());
    notChecked.addAll(config.notChecked());
    if (config.file().holdsSecret() && input.isReadableByOthers()) {
      findings.add(
          CloudConfigCode.CONFIG_FILE_READABLE.at(
              input.file.toString(),
              Severity.WARNING,
              "the file holds a secret, and other users can read it",
              "make it private with chmod 600"));
    }
    if (login && config.file().isRefused()) {
      notChecked.add(new NotChecked("the login", "the cloud controller refuses the file"));
    } else if (login) {
      config.conf().globalsOrPlain().forEach(global -> logIn(config, global));
    }
    print(config.source().name());
    ExitStatus status = ExitStatus.of(findings);
    boolean unreachable =
        findings.stream().anyMatch(finding -> finding.code() == CloudConfigCode.LOGIN_UNREACHABLE);
    // A login that was asked for and could not be tried must not pass for one that worked.
    return unreachable || (login && passed.isEmpty() && status == ExitStatus.OK)
        ? ExitStatus.UNDECIDED
        : status;
  }

  private void logIn(EffectiveConfig config, Section global) {
    try {
      LoginCheck.Result result = LoginCheck.run(config, global, invocation.environment());
      passed.addAll(result.passed());
      findings.addAll(result.failures());
    } catch (Failure nothingToTry) {
      notChecked.add(new NotChecked("the login of [" + global + "]", nothingToTry.getMessage()));
    }
  }

  private void print(String name) {
    PrintWriter out = invocation.out();
    if (input.format == ConfArgument.Format.JSON) {
      out.print(JsonOutput.text(JsonOutput.report(findings, notChecked)));
      return;
    }
    new FindingText(invocation, out).print(findings, notChecked);
    passed.forEach(step -> out.println("passed      " + TerminalText.safe(step)));
    if (findings.isEmpty()) {
      out.println(TerminalText.safe(name) + ": no problems found");
    }
  }
}
