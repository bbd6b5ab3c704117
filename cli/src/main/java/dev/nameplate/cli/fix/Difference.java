package dev.nameplate.cli.fix;

import static java.util.Objects.requireNonNullElse;

import dev.nameplate.cli.output.Lines;
import dev.nameplate.cluster.stored.CarriedTemplateFormat;
import dev.nameplate.core.keys.Key;

/** The fields of a write as lines of a difference, for {@code fix} and {@code undo} alike. */
final class Difference {
  private Difference() {}

  static void print(Write.Field field, String remark, Lines lines) {
    String text = text(field) + (remark.isEmpty() ? "" : "  (" + remark + ")");
    if (field.name().equals(Write.PROVIDER_ID)) {
      lines.print("  ! ", Lines.Colour.YELLOW, text);
    } else if (field.after() == null) {
      lines.print("  - ", Lines.Colour.RED, text);
    } else if (field.before() == null) {
      lines.print("  + ", Lines.Colour.GREEN, text);
    } else {
      lines.print("  ~ ", Lines.Colour.YELLOW, text);
    }
  }

  static String text(Write.Field field) {
    if (field.name().equals(Write.TEMPLATE_RECORD)) {
      return "annotation " + CarriedTemplateFormat.ANNOTATION;
    }
    String value = requireNonNullElse(field.after(), requireNonNullElse(field.before(), ""));
    String shown = field.isKey() ? Key.parse(field.name()).show(value) : field.name() + " " + value;
    return field.before() == null || field.after() == null
        ? shown
        : shown + ", was '" + field.before() + "'";
  }
}
