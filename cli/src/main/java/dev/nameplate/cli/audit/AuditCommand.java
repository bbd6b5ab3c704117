package dev.nameplate.cli.audit;

import dev.nameplate.cli.input.InputOptions;
import dev.nameplate.cli.input.Subject;
import dev.nameplate.core.audit.Audit;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.NotChecked;
import dev.nameplate.core.plan.PlanOptions;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.FindingText;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.JsonOutput;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "audit",
    description =
        "Report what is wrong with the Nodes' identity, links, labels and taints. Writes nothing.",
    footer = {
      "%nTo save a dump, leaving out the kinds that the cluster does not have:",
      "  kubectl get -A -o yaml nodes,csr,leases,machines.machine.openshift.io,\\",
      "  machinesets.machine.openshift.io,baremetalhosts,machineconfigpools"
    })
public final class AuditCommand implements Callable<ExitStatus> {
  enum Format {
    TEXT,
    JSON,
    HTML
  }

  @Mixin InputOptions input = new InputOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "text|json|html",
      description = "Default: text.")
  Format format = Format.TEXT;

  private final Invocation invocation;

  public AuditCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public ExitStatus call() {
    Subject subject = input.read(invocation);
    Audit audit = subject.audit(PlanOptions.PREVIEW);
    List<Finding> findings = audit.findings();
    if (!subject.hasNodes() && findings.isEmpty()) {
      throw input.noNodes(subject);
    }
    List<NotChecked> notChecked = subject.notChecked(audit);
    PrintWriter out = invocation.out();
    switch (format) {
      case JSON -> out.print(JsonOutput.text(JsonOutput.report(findings, notChecked)));
      case HTML -> out.print(HtmlReport.of(subject, findings, notChecked, audit.chains().all()));
      case TEXT -> {
        new FindingText(invocation, out).print(findings, notChecked);
        out.println(Summary.of(subject, findings, notChecked));
      }
    }
    return ExitStatus.of(findings);
  }
}
