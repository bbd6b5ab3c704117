package dev.nameplate.process;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.NotChecked;
import java.io.UncheckedIOException;
import java.util.List;

/** JSON results. They are built as trees, which need no reflection in a native binary. */
public final class JsonOutput {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");
  private static final DefaultPrettyPrinter PRETTY =
      new DefaultPrettyPrinter(
              Separators.createDefaultInstance()
                  .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                  .withArrayEmptySeparator("")
                  .withObjectEmptySeparator(""))
          .withArrayIndenter(INDENT)
          .withObjectIndenter(INDENT);

  private JsonOutput() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** {@code {"findings": [...], "notChecked": [...]}}. */
  public static ObjectNode report(List<Finding> findings, List<NotChecked> notChecked) {
    ObjectNode report = object();
    report.set("findings", findings(findings));
    ArrayNode skipped = report.putArray("notChecked");
    notChecked.forEach(
        item -> skipped.addObject().put("what", item.what()).put("reason", item.reason()));
    return report;
  }

  public static ArrayNode findings(List<Finding> findings) {
    ArrayNode array = MAPPER.createArrayNode();
    for (Finding finding : findings) {
      ObjectNode json =
          array
              .addObject()
              .put("code", finding.code().id())
              .put("severity", finding.severity().id());
      finding.objects().forEach(json.putArray("objects")::add);
      json.put("message", finding.message()).put("remedy", finding.remedy());
      if (!finding.evidence().isEmpty()) {
        finding.evidence().forEach(json.putArray("evidence")::add);
      }
      if (finding.consequence() != null) {
        json.put("consequence", finding.consequence());
      }
    }
    return array;
  }

  /** Indented, with a final newline. */
  public static String text(JsonNode json) {
    try {
      // Unescaped, C1 controls and direction marks would act on a terminal.
      return MAPPER.writer(PRETTY).with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(json)
          + "\n";
    } catch (JsonProcessingException error) {
      throw new UncheckedIOException(error);
    }
  }
}
