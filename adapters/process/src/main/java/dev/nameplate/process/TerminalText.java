package dev.nameplate.process;

import java.util.ArrayList;
import java.util.List;

/** Text from outside, made fit for one line of a terminal or log. */
public final class TerminalText {
  private TerminalText() {}

  /** Spells out control and direction characters, so that they cannot act on the terminal. */
  public static String safe(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            character -> {
              switch (Character.getType(character)) {
                case Character.CONTROL,
                    Character.FORMAT,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR ->
                    safe.append(character == '\n' ? "\\n" : "\\u%04x".formatted(character));
                default -> safe.appendCodePoint(character);
              }
            });
    return safe.toString();
  }

  /** Breaks at spaces. A word longer than the width stays whole, so that it can be copied. */
  public static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    while (text.length() - start > width) {
      int space = text.lastIndexOf(' ', start + width);
      int end = space > start ? space : text.indexOf(' ', start + width);
      if (end < 0) {
        break;
      }
      lines.add(text.substring(start, end));
      start = end + 1;
    }
    lines.add(text.substring(start));
    return lines;
  }
}
