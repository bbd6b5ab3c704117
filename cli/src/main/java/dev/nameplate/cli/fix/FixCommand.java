package dev.nameplate.cli.fix;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cli.input.InputOptions;
import dev.nameplate.cli.input.LiveCluster;
import dev.nameplate.cli.input.Subject;
import dev.nameplate.cli.output.Lines;
import dev.nameplate.cli.output.TextOrJson;
import dev.nameplate.core.audit.Audit;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.plan.Plan;
import dev.nameplate.core.plan.PlanOptions;
import dev.nameplate.core.plan.Planner;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.JsonOutput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "fix",
    description = "Print the changes that the controller would make and, with --apply, make them.")
public final class FixCommand implements Callable<ExitStatus> {
  @Mixin InputOptions input = new InputOptions();
  @Mixin TextOrJson format = new TextOrJson();

  @Option(
      names = "--apply",
      description = "Write the changes, and keep a journal for 'nameplate undo'.")
  boolean apply;

  @Option(
      names = "--node",
      paramLabel = "NAME",
      description = "Only this Node and its Machine. May be repeated.")
  List<String> nodes = new ArrayList<>();

  @Option(
      names = "--journal",
      paramLabel = "FILE",
      description = "Default: a new file in ~/.local/state/nameplate.")
  @Nullable Path journalFile;

  @Mixin Pace pace = new Pace();

  private final Invocation invocation;

  public FixCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public ExitStatus call() {
    if (apply && input.isDump()) {
      throw Failure.badInput(
          "-f cannot go with --apply, because a dump may be out of date; leave out -f to fix the"
              + " live cluster");
    }
    return apply ? apply() : preview();
  }

  private ExitStatus preview() {
    Subject subject = withNodes(input.read(invocation));
    Cluster cluster = subject.cluster();
    Scope scope = Scope.of(nodes, cluster);
    List<Plan> plans = scope.plans(new Planner(cluster, subject.time(), PlanOptions.FIX), cluster);
    Audit audit = subject.audit(PlanOptions.FIX);
    FixReport report =
        new FixReport(plans, subject, scope.findings(audit), subject.notChecked(audit));
    List<Finding> unmended = scope.findings(audit.unmended());
    if (format.isJson()) {
      invocation.out().print(JsonOutput.text(report.json()));
    } else {
      report.print(unmended, invocation);
      new Lines(invocation).print("", previewSummary(report));
    }
    return ExitStatus.of(report.findings());
  }

  private String previewSummary(FixReport report) {
    String records =
        report.recordCount() == 0
            ? ""
            : " --apply "
                + (report.changeCount() == 0 ? "only" : "also")
                + " records the template of "
                + Lines.count(report.recordCount(), "MachineSet")
                + ", in an annotation.";
    if (report.changeCount() == 0) {
      return "Nothing to change." + records;
    }
    return Lines.count(report.changeCount(), "change")
        + (report.irreversibleCount() == 0
            ? ""
            : ", of which " + report.irreversibleCount() + " cannot be undone")
        + ". Nothing was written: run 'nameplate fix --apply'"
        + (input.isDump() ? " on the live cluster." : ".")
        + records;
  }

  private ExitStatus apply() {
    Rounds rounds = pace.rounds(invocation);
    LiveCluster live = input.connect(invocation);
    Journal journal = new Journal(journalFile, live.server().url(), invocation);
    Subject before = withNodes(input.read(live, invocation));
    Scope scope = Scope.of(nodes, before.cluster());
    Fixer fixer = new Fixer(live, scope, rounds, journal);
    Subject after = rounds.repeat(before, () -> input.reread(live, before), fixer::round);
    Audit audit = after.audit(PlanOptions.FIX);
    FixReport report =
        new FixReport(fixer.made(), after, scope.findings(audit), after.notChecked(audit));
    if (format.isJson()) {
      ObjectNode json = report.json();
      journal.file().ifPresent(file -> json.put("journal", file.toString()));
      json.set("failed", Unwritten.json(rounds.givenUp()));
      invocation.out().print(JsonOutput.text(json));
    } else {
      report.print(report.findings(), invocation);
      new Lines(invocation)
          .print(
              "",
              (report.changeCount() == 0
                      ? "Nothing was changed."
                      : "Made " + Lines.count(report.changeCount(), "change") + ".")
                  + journal
                      .file()
                      .filter(file -> report.changeCount() > 0)
                      .map(file -> " To take back what can be: nameplate undo " + file)
                      .orElse(""));
    }
    if (live.recordsNamespace().isEmpty()
        && fixer.made().stream().anyMatch(plan -> !plan.policies().matched().isEmpty())) {
      invocation
          .err()
          .println(
              "no controller has run here, so the keys from NodePolicies are not recorded as its"
                  + " own, and stay when a policy goes; --controller-namespace records them");
    }
    Unwritten.failIfAny(rounds.givenUp());
    return ExitStatus.of(report.findings());
  }

  private Subject withNodes(Subject subject) {
    if (!subject.hasNodes()) {
      throw input.noNodes(subject);
    }
    return subject;
  }
}
