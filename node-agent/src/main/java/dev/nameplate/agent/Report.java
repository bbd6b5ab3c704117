package dev.nameplate.agent;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.agent.files.FileChange;
import dev.nameplate.agent.settings.Setting;
import dev.nameplate.agent.settings.Settings;
import dev.nameplate.agent.systemd.EnvironmentFile;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.Identity;
import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.process.FindingText;
import dev.nameplate.process.Invocation;
import dev.nameplate.process.JsonOutput;
import dev.nameplate.process.TerminalText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;

/** What a command prints, in the form that was asked for. */
final class Report {
  private enum Form {
    TEXT,
    JSON,
    ENV
  }

  /** A value under its name in each form. */
  private record Field(String key, String title, String variable, Sourced<?> value) {}

  private final Invocation invocation;
  private final Form form;

  Report(Invocation invocation, Settings settings) {
    this.invocation = invocation;
    this.form = settings.choice(Setting.OUTPUT, Form.values()).orElse(Form.TEXT);
  }

  void identity(Identity identity, List<Finding> findings) {
    if (form == Form.JSON) {
      invocation.out().print(JsonOutput.text(json(identity, findings)));
      return;
    }
    if (form == Form.ENV) {
      variables(identity);
    } else {
      table(identity);
    }
    findings(findings);
  }

  void applied(
      Identity identity, List<Finding> findings, List<FileChange> changes, boolean dryRun) {
    if (form != Form.JSON) {
      identity(identity, findings);
      files(changes, dryRun);
      return;
    }
    ObjectNode json = json(identity, findings).put("dryRun", dryRun);
    ArrayNode files = json.putArray("changes");
    for (FileChange change : changes) {
      ObjectNode file =
          files
              .addObject()
              .put("file", change.file().toString())
              .put("action", change.removes() ? "remove" : "write");
      if (dryRun) {
        change.difference().forEach(file.putArray("difference")::add);
      }
    }
    invocation.out().print(JsonOutput.text(json));
  }

  void changes(List<Finding> findings, List<FileChange> changes, boolean dryRun) {
    new FindingText(invocation, prose()).print(findings, List.of());
    files(changes, dryRun);
  }

  private void files(List<FileChange> changes, boolean dryRun) {
    if (changes.isEmpty()) {
      say("nothing to change");
    }
    for (FileChange change : changes) {
      if (dryRun) {
        say((change.removes() ? "would remove " : "would write ") + change.file());
        change.difference().forEach(line -> say("  " + line));
      } else {
        say((change.removes() ? "removed " : "wrote ") + change.file());
      }
    }
  }

  private void findings(List<Finding> findings) {
    if (form == Form.TEXT && !findings.isEmpty()) {
      say("");
    }
    new FindingText(invocation, prose()).print(findings, List.of());
  }

  private void table(Identity identity) {
    List<Field> fields = fields(identity);
    int width =
        fields.stream()
            .mapToInt(field -> field.value().value().toString().length())
            .filter(length -> length < 60)
            .max()
            .orElse(1);
    String row = "%-14s %-" + width + "s  %s";
    say("%-14s %s".formatted("platform", identity.platform().id()));
    for (Field field : fields) {
      say(row.formatted(field.title(), field.value().value(), "from " + field.value().source()));
      if (field.key().equals("nodeName")) {
        identity
            .otherNames()
            .forEach(
                name ->
                    say(
                        row.formatted(
                            "  not used", Instance.quoted(name.value()), "from " + name.source())));
      }
    }
    identity
        .addresses()
        .forEach(address -> say("%-14s %s".formatted(address.type(), address.address())));
  }

  private void variables(Identity identity) {
    invocation.out().println(EnvironmentFile.line("NODE_PLATFORM", identity.platform().id()));
    fields(identity)
        .forEach(
            field ->
                invocation
                    .out()
                    .println(
                        EnvironmentFile.line(field.variable(), field.value().value().toString())));
  }

  private static ObjectNode json(Identity identity, List<Finding> findings) {
    ObjectNode json = JsonOutput.object().put("platform", identity.platform().id());
    List<Field> fields = fields(identity);
    fields.forEach(field -> json.put(field.key(), field.value().value().toString()));
    identity
        .addresses()
        .forEach(
            each ->
                json.withArrayProperty("addresses")
                    .addObject()
                    .put("type", each.type())
                    .put("address", each.address()));
    identity
        .otherNames()
        .forEach(
            name ->
                json.withArrayProperty("unusedNames")
                    .addObject()
                    .put("name", name.value())
                    .put("source", name.source()));
    ObjectNode sources = json.putObject("sources");
    fields.forEach(field -> sources.put(field.key(), field.value().source()));
    return json.set("findings", JsonOutput.findings(findings));
  }

  /** The variables do not start with NAMEPLATE_, so that exporting them changes no later run. */
  private static List<Field> fields(Identity identity) {
    List<Field> fields = new ArrayList<>();
    Optional.ofNullable(identity.instanceId())
        .ifPresent(
            id -> fields.add(new Field("instanceId", "instance ID", "NODE_INSTANCE_ID", id)));
    fields.add(new Field("nodeName", "node name", "NODE_NAME", identity.nodeName()));
    Optional.ofNullable(identity.providerId())
        .ifPresent(id -> fields.add(new Field("providerId", "providerID", "NODE_PROVIDER_ID", id)));
    new TreeMap<>(identity.placement())
        .forEach(
            (kind, value) ->
                fields.add(
                    new Field(
                        kind.field(),
                        kind.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                        "NODE_" + kind.name(),
                        value)));
    if (!identity.registration().nodeIps().isEmpty()) {
      fields.add(
          new Field(
              "nodeIp",
              "node IP",
              "NODE_IP",
              new Sourced<>(identity.registration().nodeIpList(), Setting.NODE_IP_CIDR.flag())));
    }
    return fields;
  }

  private void say(String line) {
    prose().println(TerminalText.safe(line));
  }

  /** Sentences must not end up where a shell or a parser reads. */
  private PrintWriter prose() {
    return form == Form.TEXT ? invocation.out() : invocation.err();
  }
}
