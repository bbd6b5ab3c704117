package dev.nameplate.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cli.input.Subject;
import dev.nameplate.cli.output.Lines;
import dev.nameplate.core.audit.Chain;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.NotChecked;
import dev.nameplate.process.JsonOutput;
import dev.nameplate.process.TerminalText;
import dev.nameplate.process.Version;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The audit as one page that fetches nothing. The findings are in the markup, so that they show
 * where a ticket system blocks scripts; the links are data, which a script draws a page at a time.
 */
final class HtmlReport {
  private static final int SHOWN_AT_ONCE = 5;
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

  private HtmlReport() {}

  static String of(
      Subject subject, List<Finding> findings, List<NotChecked> notChecked, List<Chain> chains) {
    String style = resource("report.css");
    String script = resource("report.js");
    Map<String, String> slots =
        Map.of(
            "policy",
            "default-src 'none'; style-src '"
                + hash(style)
                + "'; script-src '"
                + hash(script)
                + "'",
            "style",
            style,
            "script",
            script,
            "origin",
            text(subject.origin()),
            "time",
            subject.time().truncatedTo(ChronoUnit.SECONDS).toString(),
            "version",
            Version.CURRENT,
            "summary",
            text(Summary.of(subject, findings, notChecked)),
            "findings",
            findings.stream().map(HtmlReport::finding).collect(joining()),
            "notChecked",
            notChecked.isEmpty()
                ? ""
                : "<h2>Not checked</h2>"
                    + list(
                        notChecked.stream()
                            .map(item -> item.what() + ": " + item.reason())
                            .toList()),
            "links",
            links(chains));
    // One pass, so that cluster text which looks like a slot stays as it is.
    return SLOT.matcher(resource("report.html"))
        .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(slots.get(slot.group(1)))));
  }

  private static String finding(Finding finding) {
    return "<article class=\"finding %s\"><h3><span class=\"badge\">%1$s</span> <code>%s</code></h3><p class=\"cause\">%s</p><dl>%s%s%s%s</dl></article>\n"
        .formatted(
            finding.severity().id(),
            finding.code().id(),
            text(finding.message()),
            field("Objects", list(finding.objects())),
            field("Evidence", list(finding.evidence())),
            field("Effect", text(requireNonNullElse(finding.consequence(), ""))),
            field("Remedy", text(finding.remedy())));
  }

  private static String field(String name, String markup) {
    return markup.isEmpty() ? "" : "<dt>" + name + "</dt><dd>" + markup + "</dd>";
  }

  private static String list(List<String> items) {
    if (items.size() > SHOWN_AT_ONCE + 1) {
      return list(items.subList(0, SHOWN_AT_ONCE))
          + "<details><summary>"
          + Lines.count(items.size() - SHOWN_AT_ONCE, "other")
          + "</summary><pre>"
          + items.stream().skip(SHOWN_AT_ONCE).map(HtmlReport::text).collect(joining("\n"))
          + "</pre></details>";
    }
    return items.isEmpty()
        ? ""
        : items.stream()
            .map(item -> "<li>" + text(item) + "</li>")
            .collect(joining("", "<ul>", "</ul>"));
  }

  /**
   * A step is {@code [state, names, note]}, with the note as an index, since few notes repeat a
   * lot.
   */
  private static String links(List<Chain> chains) {
    ObjectNode data = JsonOutput.object();
    Stream.of(Chain.Stage.values()).map(Chain.Stage::label).forEach(data.putArray("stages")::add);
    Map<String, Integer> notes = new LinkedHashMap<>();
    ArrayNode rows = data.putArray("rows");
    for (Chain chain : chains) {
      ArrayNode row = rows.addArray();
      for (Chain.Step step : chain.steps()) {
        row.addArray()
            .add(step.state().id())
            .add(
                TerminalText.safe(
                    step.objects().stream().map(ObjectId::name).collect(joining(", "))))
            .add(notes.computeIfAbsent(step.note(), unused -> notes.size()));
      }
    }
    notes.keySet().stream().map(TerminalText::safe).forEach(data.putArray("notes")::add);
    // Inside a script element only '<' can end the data.
    return data.toString().replace("<", "\\u003c");
  }

  private static String text(String raw) {
    return TerminalText.safe(raw)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  private static String hash(String content) {
    return "sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(content));
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(HtmlReport.class.getResourceAsStream("/report/" + name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
