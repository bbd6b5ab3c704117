package dev.nameplate.cloudconfig.gcfg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nameplate.cloudconfig.gcfg.Cursor.Refused;
import dev.nameplate.cloudconfig.gcfg.SyntaxError.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads the syntax of gcfg 1.2.3, the cloud controller's parser. The first error is the one that
 * gcfg stops at; reading goes on at the next line, so that one run shows the others too.
 */
public final class Gcfg {
  private static final int MOST_ERRORS = 20;
  private static final Section NONE = new Section("", "");
  private static final Section UNREADABLE = new Section("?", "");

  /** A file's assignments and errors, each in order. */
  public record Document(List<Entry> entries, List<SyntaxError> errors) {}

  private enum Type {
    NAME,
    QUOTED,
    OPEN,
    CLOSE,
    EQUALS,
    LINE_END
  }

  private record Token(Type type, String text, int offset) {}

  private final Cursor cursor;
  private final List<Entry> entries = new ArrayList<>();
  private final List<SyntaxError> errors = new ArrayList<>();
  private Section section = NONE;

  private Gcfg(byte[] content) {
    cursor = new Cursor(content);
  }

  public static Document read(byte[] content) {
    return new Gcfg(content).document();
  }

  /** Whether the text can be a section's or a key's name. */
  public static boolean isName(String text) {
    return !text.isEmpty()
        && Character.isLetter(text.codePointAt(0))
        && text.codePoints().allMatch(Gcfg::continuesName);
  }

  /** The spelling that reads back as this value, provided that it holds no CR or NUL. */
  public static String quote(String value) {
    return '"'
        + value
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\t", "\\t")
        + '"';
  }

  /** The value that this spelling stands for, if it is one whole value. */
  public static Optional<String> unquote(String written) {
    Document document = read(("[s]\nk=" + written).getBytes(UTF_8));
    return document.errors().isEmpty()
            && document.entries().size() == 1
            && document.entries().get(0).comment().isEmpty()
        ? Optional.ofNullable(document.entries().get(0).value())
        : Optional.empty();
  }

  private Document document() {
    while (cursor.offset() < cursor.text.length() && errors.size() < MOST_ERRORS) {
      try {
        line();
      } catch (Refused refused) {
        errors.add(located(refused));
        if (refused.kind == Kind.ENCODING) {
          break;
        }
        boolean byteOrderMark = refused.offset == 0 && cursor.text.startsWith("\ufeff");
        if (!byteOrderMark) {
          cursor.skipLineOf(refused.offset);
        }
      }
    }
    return new Document(List.copyOf(entries), List.copyOf(errors));
  }

  private SyntaxError located(Refused refused) {
    String text = cursor.text;
    int start = text.lastIndexOf('\n', refused.offset - 1) + 1;
    int end = text.indexOf('\n', refused.offset);
    return new SyntaxError(
        refused.kind,
        cursor.lineOf(refused.offset),
        text.substring(start, refused.offset).getBytes(UTF_8).length + 1,
        text.substring(start, end < 0 ? text.length() : end),
        section);
  }

  private void line() {
    Token first = token();
    if (first.type == Type.OPEN) {
      header();
    } else if (first.type != Type.LINE_END) {
      if (section.equals(NONE)) {
        section = UNREADABLE;
        throw new Refused(Kind.NO_SECTION, first.offset);
      }
      assignment(expect(first, Type.NAME, Kind.NO_ASSIGNMENT));
    }
  }

  private void header() {
    section = UNREADABLE;
    String name = expect(token(), Type.NAME, Kind.HEADER);
    String subsection = "";
    Token next = token();
    if (next.type == Type.QUOTED && !next.text.isEmpty()) {
      subsection = next.text;
      next = token();
    }
    expect(next, Type.CLOSE, Kind.HEADER);
    section = new Section(name, subsection);
    skipSpace();
    if (!endsValue(cursor.peek())) {
      throw new Refused(Kind.AFTER_HEADER, cursor.offset());
    }
  }

  private void assignment(String key) {
    int line = cursor.line();
    Token next = token();
    if (next.type == Type.LINE_END) {
      entries.add(new Entry(section, key, null, "", "", line));
      return;
    }
    expect(next, Type.EQUALS, Kind.NO_ASSIGNMENT);
    skipSpace();
    int start = cursor.offset();
    String value = value(start);
    String written = cursor.since(start);
    String comment = comment();
    cursor.take();
    entries.add(new Entry(section, key, value, written, comment, line));
  }

  private String value(int start) {
    StringBuilder value = new StringBuilder();
    int kept = 0;
    boolean quoted = false;
    while (quoted || !endsValue(cursor.peek())) {
      int character = cursor.take();
      switch (character) {
        case '"' -> quoted = !quoted;
        case '\\' -> value.append(quoted ? escape("\\\"nt") : bareEscape(start));
        case '\r' -> {} // Dropped even within quotes.
        case '\n', Cursor.END -> throw new Refused(Kind.OPEN_QUOTE, start);
        default -> value.appendCodePoint(character);
      }
      if (!isSpace(character)) {
        kept = value.length();
      }
    }
    return value.substring(0, kept);
  }

  private String escape(String allowed) {
    int offset = cursor.offset();
    int character = cursor.take();
    if (allowed.indexOf(character) < 0) {
      throw new Refused(Kind.QUOTED_ESCAPE, offset);
    }
    return character == 'n' ? "\n" : character == 't' ? "\t" : Character.toString(character);
  }

  /** Outside quotes a backslash escapes a quote or joins the next line. */
  private String bareEscape(int valueStart) {
    if (cursor.peek() == '\r') {
      cursor.take();
    }
    if (cursor.peek() != '\n' && cursor.peek() != '"') {
      throw new Refused(Kind.BARE_BACKSLASH, valueStart);
    }
    return cursor.take() == '"' ? "\"" : "";
  }

  private Token token() {
    skipSpace();
    comment();
    int start = cursor.offset();
    int first = cursor.take();
    if (Character.isLetter(first)) {
      while (continuesName(cursor.peek())) {
        cursor.take();
      }
      return new Token(Type.NAME, cursor.since(start), start);
    }
    return switch (first) {
      case '\n', Cursor.END -> new Token(Type.LINE_END, "", start);
      case '[' -> new Token(Type.OPEN, "", start);
      case ']' -> new Token(Type.CLOSE, "", start);
      case '=' -> new Token(Type.EQUALS, "", start);
      case '"' -> new Token(Type.QUOTED, subsection(start), start);
      default -> throw new Refused(Kind.CHARACTER, start);
    };
  }

  private String subsection(int start) {
    StringBuilder name = new StringBuilder();
    for (int character = cursor.take(); character != '"'; character = cursor.take()) {
      switch (character) {
        case '\n', Cursor.END -> throw new Refused(Kind.OPEN_QUOTE, start);
        case '\\' -> name.append(escape("\\\""));
        default -> name.appendCodePoint(character);
      }
    }
    return name.toString();
  }

  private String comment() {
    int start = cursor.offset();
    if (cursor.peek() == '#' || cursor.peek() == ';') {
      while (cursor.peek() != '\n' && cursor.peek() != Cursor.END) {
        cursor.take();
      }
    }
    return cursor.since(start);
  }

  private void skipSpace() {
    while (isSpace(cursor.peek())) {
      cursor.take();
    }
  }

  private static String expect(Token token, Type type, Kind otherwise) {
    if (token.type != type) {
      throw new Refused(otherwise, token.offset);
    }
    return token.text;
  }

  private static boolean isSpace(int character) {
    return character == ' ' || character == '\t' || character == '\r';
  }

  private static boolean endsValue(int character) {
    return character == '\n' || character == Cursor.END || character == '#' || character == ';';
  }

  private static boolean continuesName(int character) {
    return Character.isLetterOrDigit(character) || character == '-';
  }
}
