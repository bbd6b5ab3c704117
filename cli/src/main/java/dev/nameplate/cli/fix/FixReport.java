package dev.nameplate.cli.fix;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cli.input.Subject;
import dev.nameplate.cli.output.Lines;
import dev.nameplate.cluster.api.Patches;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.NotChecked;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.plan.Change;
import dev.nameplate.core.plan.Plan;
import dev.nameplate.process.FindingText;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.JsonOutput;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a fix would do or did.
 *
 * @param subject the cluster before a preview's plans, or after those that were carried out
 * @param findings what is wrong with that cluster
 */
record FixReport(
    List<Plan> plans, Subject subject, List<Finding> findings, List<NotChecked> notChecked) {
  ObjectNode json() {
    ObjectNode json = JsonOutput.object();
    ArrayNode changes = json.putArray("changes");
    ArrayNode records = json.putArray("records");
    for (Plan plan : plans) {
      for (Change change : plan.changes()) {
        ObjectNode entry =
            (isRecord(change) ? records : changes)
                .addObject()
                .put("object", change.object().toString());
        entry.set("patch", Patches.of(change, subject.time()));
        if (change instanceof Change.OfNodeRef) {
          entry.put("subresource", "status");
        }
        entry
            .put("reversible", change.isReversible())
            .put("drift", Write.edits(change).stream().anyMatch(Edit::drift))
            .put("disruptive", plan.disruption() == Plan.Disruption.INCLUDED);
      }
    }
    json.setAll(JsonOutput.report(findings, notChecked));
    ArrayNode manual = json.putArray("manualSteps");
    for (ManualSteps steps : ManualSteps.of(findings, subject.cluster())) {
      ObjectNode entry = manual.addObject().put("reason", steps.reason());
      steps.nodes().forEach(entry.putArray("objects")::add);
      steps.steps().forEach(entry.putArray("steps")::add);
    }
    return json;
  }

  /**
   * @param unmended the findings that the plans do not end
   */
  void print(List<Finding> unmended, Invocation invocation) {
    Lines lines = new Lines(invocation);
    for (Plan plan : plans) {
      List<Change> changes = plan.changes().stream().filter(change -> !isRecord(change)).toList();
      changes.forEach(change -> print(change, plan, lines));
      if (!changes.isEmpty()) {
        lines.blank();
      }
    }
    new FindingText(invocation, invocation.out()).print(unmended, List.of());
    for (ManualSteps manual : ManualSteps.of(unmended, subject.cluster())) {
      lines.print("by hand     ", manual.reason());
      lines.print(
          "  for       ",
          String.join(", ", manual.nodes()) + (manual.nodes().size() > 1 ? "; one at a time" : ""));
      for (int step = 0; step < manual.steps().size(); step++) {
        lines.print(Lines.padded("  " + (step + 1) + ".", 12), manual.steps().get(step));
      }
      lines.blank();
    }
    new FindingText(invocation, invocation.out()).print(List.of(), notChecked);
  }

  long changeCount() {
    return changes().filter(change -> !isRecord(change)).count();
  }

  long irreversibleCount() {
    return changes().filter(change -> !change.isReversible()).count();
  }

  long recordCount() {
    return changes().filter(FixReport::isRecord).map(Change::object).distinct().count();
  }

  private Stream<Change> changes() {
    return plans.stream().flatMap(plan -> plan.changes().stream());
  }

  private static void print(Change change, Plan plan, Lines lines) {
    boolean paced =
        change instanceof Change.OfNode && plan.disruption() == Plan.Disruption.INCLUDED;
    lines.print(
        "",
        change.object()
            + (paced ? "  (disruptive: has consent, and goes a few Nodes at a time)" : ""));
    Write.providerId(change)
        .ifPresent(
            id ->
                Difference.print(
                    new Write.Field(Write.PROVIDER_ID, null, id.value()),
                    "cannot be undone",
                    lines));
    for (Edit edit : Write.edits(change)) {
      Difference.print(
          new Write.Field(edit.key().toString(), edit.from(), edit.to()),
          edit.source().equals(change.object())
              ? ""
              : (edit.drift() ? "drift from " : "from ") + edit.source(),
          lines);
    }
    if (change instanceof Change.OfNodeRef ref) {
      Machine.NodeRef old = ref.machine().nodeRef();
      Difference.print(
          new Write.Field(Write.NODE_REF, old == null ? null : old.name(), ref.node().name()),
          "",
          lines);
    }
  }

  /** Our own note on a MachineSet, which changes nothing that a Node or a scheduler sees. */
  private static boolean isRecord(Change change) {
    return change instanceof Change.OfCarriedTemplate;
  }
}
