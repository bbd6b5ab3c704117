package dev.nameplate.cli.fix;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cli.input.ClusterOptions;
import dev.nameplate.cli.input.LiveCluster;
import dev.nameplate.cli.output.Lines;
import dev.nameplate.cli.output.TextOrJson;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.JsonOutput;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "undo",
    description =
        "Take back what 'fix --apply' wrote, where it can be and has not been changed since.")
public final class UndoCommand implements Callable<ExitStatus> {
  @Parameters(paramLabel = "JOURNAL", description = "The file that 'fix --apply' named.")
  Path file = Path.of("");

  @Mixin ClusterOptions cluster = new ClusterOptions();
  @Mixin TextOrJson format = new TextOrJson();

  @Option(names = "--dry-run", description = "Print what would be taken back, and write nothing.")
  boolean dryRun;

  @Option(
      names = "--allow-disruption",
      description =
          "Also restore a NoExecute taint or change a Node's MachineConfigPool, where the fix"
              + " needed no consent.")
  boolean allowDisruption;

  @Mixin Pace pace = new Pace();

  private final Invocation invocation;

  public UndoCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public ExitStatus call() {
    Rounds rounds = pace.rounds(invocation);
    JournalFormat.Content journal = JournalFormat.read(file);
    LiveCluster live = cluster.connect(invocation);
    Undoer undoer = new Undoer(live.server(), journal.entries(), allowDisruption, rounds);
    Cluster before = live.read();
    List<Reversal> planned = undoer.preview(before);
    // One cluster can have several addresses, so it is the objects' UIDs that decide.
    if (!planned.isEmpty()
        && planned.stream().allMatch(reversal -> reversal.object() == null)
        && !journal.server().equals(live.server().url())) {
      throw Failure.badInput(
          file
              + " was written for "
              + journal.server()
              + ", and "
              + live.server().url()
              + " has none of its objects; check the context");
    }
    List<Reversal> left =
        dryRun ? planned : undoer.preview(rounds.repeat(before, live::read, undoer::round));
    List<Reversal> reverted =
        (dryRun ? planned : undoer.made())
            .stream().filter(reversal -> !reversal.reverts().isEmpty()).toList();
    if (format.isJson()) {
      invocation
          .out()
          .print(
              JsonOutput.text(
                  json(reverted, left).set("failed", Unwritten.json(rounds.givenUp()))));
    } else {
      print(reverted, left);
    }
    if (!reverted.isEmpty() && live.recordsNamespace().isPresent()) {
      invocation
          .err()
          .println(
              "a Nameplate controller that runs in apply mode will make these changes again; stop"
                  + " it, or change what declares them");
    }
    Unwritten.failIfAny(rounds.givenUp());
    return left.stream()
            .flatMap(reversal -> reversal.kept().values().stream())
            .allMatch(Reversal.IRREVERSIBLE::equals)
        ? ExitStatus.OK
        : ExitStatus.FINDINGS;
  }

  private static ObjectNode json(List<Reversal> reverted, List<Reversal> left) {
    ObjectNode json = JsonOutput.object();
    ArrayNode done = json.putArray("reverted");
    reverted.forEach(
        reversal ->
            reversal
                .reverts()
                .forEach(
                    field ->
                        done.addObject()
                            .put("object", reversal.id().toString())
                            .put("field", field.name())
                            .put("from", field.before())
                            .put("to", field.after())));
    ArrayNode kept = json.putArray("kept");
    left.forEach(
        reversal ->
            reversal
                .kept()
                .forEach(
                    (field, reason) ->
                        kept.addObject()
                            .put("object", reversal.id().toString())
                            .put("field", field.name())
                            .put("reason", reason)));
    return json;
  }

  private void print(List<Reversal> reverted, List<Reversal> left) {
    Lines lines = new Lines(invocation);
    for (Reversal reversal : reverted) {
      lines.print("", reversal.id().toString());
      reversal.reverts().forEach(field -> Difference.print(field, "", lines));
      lines.blank();
    }
    left.forEach(
        reversal ->
            reversal
                .kept()
                .forEach(
                    (field, reason) ->
                        lines.print(
                            "not undone  ",
                            Lines.Colour.YELLOW,
                            reversal.id()
                                + ": "
                                + (field.after() == null ? "the removal of " : "")
                                + Difference.text(field)
                                + ": "
                                + reason)));
    long fields = reverted.stream().mapToLong(reversal -> reversal.reverts().size()).sum();
    lines.print(
        "",
        fields == 0
            ? "Nothing to take back."
            : (dryRun ? "Would take back " : "Took back ") + Lines.count(fields, "value") + ".");
  }
}
