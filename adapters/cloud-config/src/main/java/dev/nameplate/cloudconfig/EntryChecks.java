package dev.nameplate.cloudconfig;

import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_KEY_REMOVED;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_KEY_UNKNOWN;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_SECTION_IGNORED;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_VALUE_CUT;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_VALUE_INVALID;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_VALUE_QUOTES;
import static dev.nameplate.core.finding.Severity.WARNING;

import dev.nameplate.cloudconfig.gcfg.Entry;
import dev.nameplate.cloudconfig.gcfg.Section;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Lines that gcfg takes without a word, and not as their author meant. */
final class EntryChecks {
  private static final Pattern PLAIN_KEY = Pattern.compile("[a-z][-a-z]{0,40}");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{\\w+}|\\$OS_\\w+|\\{\\{.*}}");
  private static final Pattern INVISIBLE_END =
      Pattern.compile("^[\\p{Zs}\\p{Cf}&&[^ ]]|[\\p{Zs}\\p{Cf}&&[^ ]]$");

  private EntryChecks() {}

  static Finding unknownSection(String place, Section section) {
    return CONFIG_SECTION_IGNORED.at(
        place,
        WARNING,
        "the section [" + section + "] is unknown, and its keys are ignored",
        Spelling.section(section.name()).map(meant -> "write [" + meant + "]").orElse("remove it"));
  }

  static Finding unknownKey(String place, Entry entry) {
    Optional<Key> meant = Spelling.key(entry.section().name(), entry.key());
    // The second half of a secret that was broken across lines reads as a key too.
    boolean safeToQuote =
        meant.isPresent()
            || (PLAIN_KEY.matcher(entry.key()).matches()
                && !entry.written().replace("=", "").isBlank());
    return CONFIG_KEY_UNKNOWN.at(
        place,
        WARNING,
        (safeToQuote ? entry.key() : "the word on this line")
            + " is not a key of ["
            + entry.section()
            + "], and is ignored",
        meant
            .map(
                key ->
                    key.section().equalsIgnoreCase(entry.section().name())
                        ? "write " + key.name()
                        : "put " + key.name() + " under [" + key.section() + "]")
            .orElse("remove it, unless another program reads this file"));
  }

  static Finding removed(String place, Key key, String value) {
    boolean octavia = key.name().equals("use-octavia");
    return CONFIG_KEY_REMOVED.at(
        place,
        octavia && value.equals("true") ? Severity.INFO : WARNING,
        key.name() + " was removed from the cloud provider, and is ignored",
        octavia
            ? "remove it; Octavia is always used"
            : key.section().equals(Section.GLOBAL.name())
                ? "remove it, and mount the whole file from a Secret"
                : "remove it");
  }

  /** At most one finding, since each remedy is to write the value again. */
  static Optional<Finding> spelling(String place, Key key, Entry entry) {
    String value = Objects.requireNonNullElse(entry.value(), "");
    String written = entry.written().strip();
    String subject = "the value of " + key.name();
    String requote = "put it in double quotes: " + key.name() + " = \"…\"";
    if (isCut(key, entry)) {
      return Optional.of(
          CONFIG_VALUE_CUT.at(
              place,
              WARNING,
              subject + " is cut at '" + entry.comment().charAt(0) + "', which starts a comment",
              requote));
    }
    if (isWrapped(written, "'‘’", "'’") || isWrapped(written, "“„”", "”“")) {
      String quotes = written.startsWith("'") ? "single" : "curly";
      return Optional.of(
          CONFIG_VALUE_QUOTES.at(
              place, WARNING, "the " + quotes + " quotes become part of " + subject, requote));
    }
    if (written.contains("\\\n") || written.contains("\\\r\n")) {
      // Joining lines is rare on purpose, and common for a password that ends in a backslash.
      return key.isSecret() || value.contains("=")
          ? Optional.of(
              CONFIG_VALUE_CUT.at(
                  place,
                  WARNING,
                  subject + " ends in a backslash, which joins the next line to it",
                  requote + ", with \\\\ for the backslash"))
          : Optional.empty();
    }
    if (hasInnerQuotes(written)) {
      return Optional.of(
          CONFIG_VALUE_QUOTES.at(
              place,
              WARNING,
              "the double quotes within " + subject + " are dropped",
              requote + ", with \\\" for each quote within it"));
    }
    if (PLACEHOLDER.matcher(value).matches()) {
      return Optional.of(
          CONFIG_VALUE_INVALID.at(
              place,
              WARNING,
              subject + " is a placeholder, and nothing expands it",
              "write the value itself"));
    }
    if (hasInvisibleEnd(value)) {
      return Optional.of(
          CONFIG_VALUE_INVALID.at(
              place,
              WARNING,
              "a no-break space or another invisible character becomes part of " + subject,
              "type the line again with plain spaces"));
    }
    return Optional.empty();
  }

  /** As text that was copied from a web page has. */
  static boolean hasInvisibleEnd(String value) {
    return INVISIBLE_END.matcher(value).find();
  }

  /** A comment that is set off by spaces, or follows a closing quote, is taken to be meant. */
  private static boolean isCut(Key key, Entry entry) {
    String written = entry.written();
    if (entry.comment().isEmpty() || isWrapped(written.strip(), "\"", "\"")) {
      return false;
    }
    boolean touchesValue = !written.isEmpty() && written.equals(written.stripTrailing());
    boolean touchesRest =
        entry.comment().length() > 1 && !Character.isWhitespace(entry.comment().charAt(1));
    return touchesValue
        || (touchesRest && (key.isSecret() || written.isEmpty()))
        || (key.isSecret() && written.isEmpty());
  }

  private static boolean hasInnerQuotes(String written) {
    String bare = written.replace("\\\\", "..").replace("\\\"", "..");
    return (isWrapped(bare, "\"", "\"") ? bare.substring(1, bare.length() - 1) : bare)
        .contains("\"");
  }

  private static boolean isWrapped(String text, String openers, String closers) {
    return text.length() > 1
        && openers.indexOf(text.charAt(0)) >= 0
        && closers.indexOf(text.charAt(text.length() - 1)) >= 0;
  }
}
