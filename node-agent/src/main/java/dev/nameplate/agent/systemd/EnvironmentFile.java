package dev.nameplate.agent.systemd;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file that a unit names in {@code EnvironmentFile=}. It is read as systemd reads it, except that
 * {@code export} and a comment after a value mean what their writer meant.
 */
public final class EnvironmentFile {
  private static final Pattern NAME =
      Pattern.compile("[ \\t]*+(?:export[ \\t]++)?([A-Za-z_]\\w*+)[ \\t]*+=");
  private static final Pattern PLAIN = Pattern.compile("[-\\w.,:/=]*+");
  private static final String ESCAPED_IN_QUOTES = "\"\\`$";

  /**
   * One assignment, from {@code start} up to its line end at {@code end}.
   *
   * @param closed false if a quote is still open at the end of the file
   */
  public record Assignment(
      String name, String value, String comment, int start, int end, boolean closed) {}

  private final String text;
  private int at;

  private EnvironmentFile(String text) {
    this.text = text;
  }

  /** The text has LF line ends. */
  public static List<Assignment> parse(String text) {
    return new EnvironmentFile(text).assignments();
  }

  /** A line that systemd and a POSIX shell both read back as this value. */
  public static String line(String name, String value) {
    return name + "=" + (PLAIN.matcher(value).matches() ? value : quoted(value));
  }

  public static String quoted(String value) {
    return '"' + value.replaceAll("[\"\\\\`$]", "\\\\$0") + '"';
  }

  private List<Assignment> assignments() {
    List<Assignment> assignments = new ArrayList<>();
    Matcher name = NAME.matcher(text);
    for (; at < text.length(); at++) {
      int start = at;
      if (name.region(at, text.length()).lookingAt()) {
        at = name.end();
        assignments.add(value(name.group(1), start));
      } else {
        restOfLine();
      }
    }
    return assignments;
  }

  private Assignment value(String name, int start) {
    StringBuilder value = new StringBuilder();
    boolean closed = true;
    boolean bare = false;
    int kept = 0;
    String comment = "";
    while (at < text.length() && text.charAt(at) != '\n') {
      char next = text.charAt(at);
      if (next == '#' && isBlank(text.charAt(at - 1))) {
        comment = restOfLine();
        break;
      }
      at++;
      if (isBlank(next)) {
        value.append(bare ? String.valueOf(next) : "");
        continue;
      }
      // Once bare text has begun, systemd takes quotes for ordinary characters.
      if (!bare && (next == '"' || next == '\'')) {
        closed = readQuoted(next, value);
      } else if (next != '\\') {
        bare = true;
        value.append(next);
      } else if (at < text.length()) {
        bare = true;
        char escaped = text.charAt(at++);
        value.append(escaped == '\n' ? "" : String.valueOf(escaped));
      }
      kept = value.length();
    }
    return new Assignment(name, value.substring(0, kept), comment, start, at, closed);
  }

  private boolean readQuoted(char quote, StringBuilder value) {
    while (at < text.length()) {
      char next = text.charAt(at++);
      if (next == quote) {
        return true;
      }
      if (next != '\\' || quote == '\'' || at == text.length()) {
        value.append(next);
        continue;
      }
      char escaped = text.charAt(at++);
      if (escaped != '\n') {
        value.append(ESCAPED_IN_QUOTES.indexOf(escaped) < 0 ? "\\" : "").append(escaped);
      }
    }
    return false;
  }

  private String restOfLine() {
    int start = at;
    int end = text.indexOf('\n', at);
    at = end < 0 ? text.length() : end;
    return text.substring(start, at);
  }

  private static boolean isBlank(char character) {
    return character == ' ' || character == '\t';
  }
}
