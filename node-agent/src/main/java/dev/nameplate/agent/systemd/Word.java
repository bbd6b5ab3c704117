package dev.nameplate.agent.systemd;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/**
 * One argument of a command line, as systemd splits {@code $VARIABLE} or {@code ExecStart=}.
 *
 * @param spelling as it was written, with its quotes
 * @param closed false if it ends inside a quote or an escape, and would swallow what follows
 */
public record Word(String value, String spelling, boolean closed) {
  private static final String SPACE = " \t\n\r";

  public static Word of(String value) {
    String spelling = value.isEmpty() ? "''" : value.replaceAll("[\"'\\\\ \\t\\n\\r]", "\\\\$0");
    return new Word(value, spelling, true);
  }

  public static List<Word> split(String text) {
    List<Word> words = new ArrayList<>();
    for (int at = 0; at < text.length(); ) {
      if (SPACE.indexOf(text.charAt(at)) >= 0) {
        at++;
      } else {
        Word word = startingAt(text, at);
        words.add(word);
        at += word.spelling().length();
      }
    }
    return words;
  }

  public static String join(List<Word> words) {
    return words.stream().map(Word::spelling).collect(joining(" "));
  }

  private static Word startingAt(String text, int start) {
    StringBuilder value = new StringBuilder();
    char quote = 0;
    boolean escaped = false;
    int at = start;
    for (; at < text.length(); at++) {
      char next = text.charAt(at);
      if (escaped) {
        value.append(next);
        escaped = false;
      } else if (next == '\\') {
        escaped = true;
      } else if (quote != 0 && next == quote) {
        quote = 0;
      } else if (quote == 0 && (next == '"' || next == '\'')) {
        quote = next;
      } else if (quote == 0 && SPACE.indexOf(next) >= 0) {
        break;
      } else {
        value.append(next);
      }
    }
    return new Word(value.toString(), text.substring(start, at), quote == 0 && !escaped);
  }
}
