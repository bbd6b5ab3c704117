package dev.nameplate.cli.explain;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cli.input.InputOptions;
import dev.nameplate.cli.input.Subject;
import dev.nameplate.cli.input.Targets;
import dev.nameplate.cli.output.Lines;
import dev.nameplate.cli.output.TextOrJson;
import dev.nameplate.core.audit.Audit;
import dev.nameplate.core.audit.Chain;
import dev.nameplate.core.certificates.CertificateRequest;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.plan.PlanOptions;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.FindingText;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.JsonOutput;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description =
        "Follow one Node or Machine from its instance to its labels, and name the first broken"
            + " link. Writes nothing.")
public final class ExplainCommand implements Callable<ExitStatus> {
  @Parameters(
      paramLabel = "NODE|machine/NAME",
      description = "Also node/NAME and machine/NAMESPACE/NAME, as findings print them.")
  String target = "";

  @Mixin InputOptions input = new InputOptions();
  @Mixin TextOrJson format = new TextOrJson();

  private final Invocation invocation;

  public ExplainCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public ExitStatus call() {
    Subject subject = input.read(invocation);
    Cluster cluster = subject.cluster();
    ClusterObject object = Targets.find(target, cluster);
    Audit audit = subject.audit(PlanOptions.PREVIEW);
    List<Chain> chains = List.of();
    if (object instanceof Machine machine) {
      chains = audit.chains().of(machine);
    } else if (object instanceof Node node) {
      chains = List.of(audit.chains().of(node));
    }
    Set<ObjectId> about = new HashSet<>(Set.of(object.id()));
    for (Chain chain : chains) {
      chain
          .node()
          .ifPresent(
              node -> {
                about.add(node);
                cluster
                    .referrers(
                        CertificateRequest.group(CertificateRequest.State.PENDING, node.name()),
                        CertificateRequest.class)
                    .stream()
                    .filter(request -> request.nodeName().equals(node.name()))
                    .forEach(request -> about.add(request.id()));
              });
    }
    List<Finding> findings = audit.findingsAbout(about);
    List<Explanation> explanations =
        chains.stream().map(chain -> Explanation.of(chain, cluster)).toList();
    if (format.isJson()) {
      ObjectNode json = JsonOutput.report(findings, subject.notChecked(audit));
      explanations.stream().map(ExplanationJson::of).forEach(json.putArray("chains")::add);
      invocation.out().print(JsonOutput.text(json));
    } else {
      explanations.forEach(
          explanation -> ExplanationText.print(explanation, new Lines(invocation)));
      new FindingText(invocation, invocation.out()).print(findings, subject.notChecked(audit));
    }
    return ExitStatus.of(findings);
  }
}
