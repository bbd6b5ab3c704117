package dev.nameplate.cloudconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nameplate.cloudconfig.gcfg.Gcfg;
import dev.nameplate.cloudconfig.gcfg.SyntaxError;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Says why gcfg refuses a line, and how it should read. A line may be or hold a secret, so nothing
 * is quoted from it but a known key, and that key's value when it is no secret.
 */
final class SyntaxAdvice {
  private static final Pattern ASSIGNMENT =
      Pattern.compile("\\s*+(export\\s++)?([A-Za-z][\\w.-]*+)\\s*+([=:]?)(.*)", Pattern.DOTALL);
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Zs}\\p{Cf}&&[^ ]]");

  private record Advice(String cause, String remedy) {}

  private SyntaxAdvice() {}

  static Finding finding(String file, byte[] content, SyntaxError error) {
    Advice advice = ofEncoding(content, error).orElseGet(() -> ofLine(error));
    return CloudConfigCode.CONFIG_SYNTAX
        .at(
            file + ":" + error.line() + ":" + error.column(),
            Severity.ERROR,
            advice.cause(),
            advice.remedy())
        .withConsequence(CloudConfFile.STOPS_THE_CONTROLLER);
  }

  /** gcfg ends a comment only at a line feed, so it accepts such a file and reads too little. */
  static Optional<Finding> swallowedLines(String file, byte[] content) {
    String text = new String(content, UTF_8).strip();
    return text.contains("\r") && !text.contains("\n")
        ? Optional.of(
            CloudConfigCode.CONFIG_SYNTAX.at(
                file + ":1",
                Severity.ERROR,
                "lines end in a carriage return alone, so the whole file is one line",
                "save the file with LF line endings"))
        : Optional.empty();
  }

  private static Optional<Advice> ofEncoding(byte[] content, SyntaxError error) {
    String text = error.text();
    if (error.kind() == SyntaxError.Kind.ENCODING) {
      boolean utf16 =
          content.length > 1 && (content[0] == 0 || content[1] == 0 || (content[0] & 0xfe) == 0xfe);
      return Optional.of(
          new Advice(
              utf16
                  ? "the file is UTF-16, not UTF-8"
                  : "the line holds a NUL, or a byte that is not UTF-8",
              "save the file as UTF-8 without a byte-order mark"));
    }
    if (error.column() == 1 && text.startsWith("\ufeff")) {
      return Optional.of(
          new Advice(
              "the line starts with a byte-order mark (BOM)",
              "save the file as UTF-8 without a byte-order mark"));
    }
    if (text.stripTrailing().contains("\r")) {
      return Optional.of(
          new Advice("lines end in a carriage return alone", "save the file with LF line endings"));
    }
    return Optional.empty();
  }

  private static Advice ofLine(SyntaxError error) {
    String text = error.text().strip();
    Matcher invisible = INVISIBLE.matcher(error.text().split("=", 2)[0]);
    if (invisible.find()) {
      return new Advice(
          "the line holds a no-break space or another invisible character (U+%04X)"
              .formatted(invisible.group().codePointAt(0)),
          "type the line again with plain spaces");
    }
    if (error.kind() == SyntaxError.Kind.AFTER_HEADER) {
      return new Advice("text follows the section header", "move it to a line of its own");
    }
    if (text.startsWith("[")) {
      return new Advice(
          "the section header is malformed",
          "write [Global], or [LoadBalancerClass \"name\"] with plain double quotes");
    }
    if (error.kind() == SyntaxError.Kind.NO_SECTION) {
      return new Advice(
          "text comes before the first section header", "put [Global] above the keys");
    }
    Matcher line = ASSIGNMENT.matcher(text);
    Optional<Key> key =
        line.matches() ? Spelling.key(error.section().name(), line.group(2)) : Optional.empty();
    String name = key.map(Key::name).orElse("key");
    Optional<String> value =
        key.filter(known -> !known.isSecret() && isSpeltAs(known, line.group(2)))
            .map(known -> Setting.withoutUserInfo(line.group(4).strip()))
            .filter(
                written ->
                    !written.contains("=") && Setting.withoutStraySecret(written).equals(written));
    String inQuotes = name + " = " + value.map(SyntaxAdvice::requoted).orElse("\"…\"");
    String escaped =
        "put the value in double quotes, with \\\\ for a backslash and \\\" for a quote: ";
    return switch (error.kind()) {
      case BARE_BACKSLASH ->
          new Advice("the value has a backslash outside double quotes", escaped + inQuotes);
      case QUOTED_ESCAPE ->
          new Advice(
              "the value has a backslash that is not one of \\\\, \\\", \\n and \\t",
              escaped + inQuotes);
      case OPEN_QUOTE -> new Advice("a double quote is not closed on its line", escaped + inQuotes);
      default -> ofName(line, "write: " + name + " = " + value.orElse("…"));
    };
  }

  private static Advice ofName(Matcher line, String corrected) {
    if (!line.matches()) {
      return new Advice(
          "the line is not a section header, a key = value or a comment",
          "start a comment with # or ;, and keep each value on its key's line");
    }
    if (line.group(1) != null) {
      return new Advice("the line is a shell command", corrected);
    }
    if (!Gcfg.isName(line.group(2))) {
      return new Advice("a key cannot hold an underscore or a dot", corrected);
    }
    return new Advice("only '=' can follow a key", corrected);
  }

  /** A near miss could be the name of a secret. */
  private static boolean isSpeltAs(Key key, String typed) {
    return typed.replace('_', '-').replace('.', '-').equalsIgnoreCase(key.name());
  }

  private static String requoted(String written) {
    return Gcfg.quote(written.replaceAll("^\"|\"$", ""));
  }
}
