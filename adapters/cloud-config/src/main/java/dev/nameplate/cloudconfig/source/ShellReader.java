package dev.nameplate.cloudconfig.source;

import dev.nameplate.cloudconfig.source.ShellText.Doubt;
import dev.nameplate.process.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a shell script into simple commands, with quotes removed and variables expanded. */
final class ShellReader {
  private static final int MOST_DEPTH = 20;
  private static final int MOST_EXPANDED = 4 << 20;
  private static final String OPERATORS = ";&|()<>";
  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*+");
  private static final Pattern FALLBACK = Pattern.compile(":?[-=?]");
  private static final Pattern HERE_DOCUMENT =
      Pattern.compile("<<-?[ \\t]*+['\"\\\\]?(\\w++)['\"]?");

  /** What may touch the end of an assignment without looking like more of its value. */
  private static final Pattern CLEAN_END =
      Pattern.compile("(?:;;?|&&|\\|\\|)(?:\\s|\\z|export\\s|unset\\s|fi\\b|done\\b|OS_\\w++=)");

  private static final ShellText COMMAND =
      ShellText.doubted(Doubt.COMMAND, "comes from a command, and nothing in the file is run");

  /**
   * @param joiner the operator before it, such as {@code &&}; empty at the start of a line
   */
  record Command(int line, String joiner, List<ShellText> words) {}

  private final String file;
  private final String script;
  private final Function<String, Optional<ShellText>> variables;
  private int offset;
  private int line = 1;
  private int expanded;
  private String joiner = "";
  private @Nullable String hereDocumentEnd;

  ShellReader(String file, String script, Function<String, Optional<ShellText>> variables) {
    this.file = file;
    this.script = script;
    this.variables = variables;
  }

  boolean hasNext() {
    return offset < script.length();
  }

  /** It may have no words. */
  Command next() {
    Command command = new Command(line, joiner, new ArrayList<>());
    while (hasNext()) {
      if (skip(" ") || skip("\t") || skip("\\\n")) {
        continue;
      }
      Matcher hereDocument = at(HERE_DOCUMENT);
      if (peek() == '#') {
        skipToLineEnd();
      } else if (hereDocument.lookingAt()) {
        hereDocumentEnd = hereDocument.group(1);
        offset = hereDocument.end();
      } else if (skip("\n")) {
        skipHereDocument();
        joiner = command.words.isEmpty() ? joiner : "";
        break;
      } else if (skip("<<<") || skip(">&") || skip("<") || skip(">")) {
        command.words.add(ShellText.of(">"));
      } else if (OPERATORS.indexOf(peek()) >= 0) {
        joiner = skip("&&") ? "&&" : skip("||") ? "||" : String.valueOf(take());
        break;
      } else {
        command.words.add(word());
      }
    }
    return command;
  }

  private ShellText word() {
    Word word = new Word();
    while (hasNext() && (" \t\n" + OPERATORS).indexOf(peek()) < 0) {
      if (script.startsWith("=~/", offset) && skip("=~")) {
        word.text.append('=');
        word.add(variable("HOME"));
      } else {
        part(word, false, 0);
      }
    }
    if (hasNext() && OPERATORS.indexOf(peek()) >= 0 && !at(CLEAN_END).lookingAt()) {
      word.doubt =
          word.doubt.doubting(
              word.text.indexOf("=") < 0
                  ? ShellText.of("")
                  : ShellText.doubted(
                      Doubt.UNCLEAR,
                      "is cut at a character that is special to the shell; put it in single"
                          + " quotes"));
    }
    return word.value();
  }

  private void part(Word word, boolean quoted, int depth) {
    if (depth > MOST_DEPTH) {
      throw refused(
          line,
          "quotes and expansions are nested more than "
              + MOST_DEPTH
              + " deep; write the value out");
    }
    int start = line;
    char character = take();
    if (character == '\\' && hasNext()) {
      char escaped = take();
      word.text
          .append(quoted && "$`\"\\\n".indexOf(escaped) < 0 ? "\\" : "")
          .append(escaped == '\n' ? "" : escaped);
    } else if (character == '\'' && !quoted) {
      while (!closes('\'', start)) {
        word.text.append(take());
      }
    } else if (character == '"') {
      while (!closes('"', start)) {
        part(word, true, depth + 1);
      }
    } else if (character == '`') {
      while (!closes('`', start)) {
        take();
      }
      word.add(COMMAND);
    } else if (character == '$' && hasNext()) {
      word.add(dollar(quoted, depth + 1));
    } else {
      word.text.append(character);
    }
  }

  private ShellText dollar(boolean quoted, int depth) {
    int start = line;
    if (skip("(")) {
      for (int open = 0; open > 0 || !closes(')', start); ) {
        if (!hasNext()) {
          throw unclosed(start);
        }
        open += peek() == '(' ? 1 : peek() == ')' ? -1 : 0;
        part(new Word(), false, depth);
      }
      return COMMAND;
    }
    if (skip("{")) {
      return braces(quoted, depth);
    }
    String name = match(NAME);
    if (!name.isEmpty()) {
      return variable(name);
    }
    boolean special =
        "0123456789$!?#@*-[".indexOf(peek()) >= 0 || (!quoted && "'\"".indexOf(peek()) >= 0);
    return special
        ? ShellText.doubted(
            Doubt.UNCLEAR, "holds a '$' that the shell would replace; put it in single quotes")
        : ShellText.of("$");
  }

  private ShellText braces(boolean quoted, int depth) {
    int start = line;
    String name = match(NAME);
    String operator = match(FALLBACK);
    int restStart = offset;
    Word rest = new Word();
    while (!closes('}', start)) {
      part(rest, quoted, depth);
    }
    if (name.isEmpty() || (operator.isEmpty() && offset > restStart + 1)) {
      return ShellText.doubted(
          Doubt.UNCLEAR, "uses a form of ${…} that is not supported; write the value out");
    }
    Optional<ShellText> value = variables.apply(name);
    boolean lacking =
        value.isEmpty()
            || (operator.startsWith(":") && value.get().isKnown() && value.get().text().isEmpty());
    return lacking && (operator.endsWith("-") || operator.endsWith("="))
        ? rest.value()
        : variable(name);
  }

  /** The message does not name the variable, which may be the rest of a password. */
  private ShellText variable(String name) {
    ShellText value =
        variables
            .apply(name)
            .orElse(
                ShellText.doubted(
                    Doubt.GAP,
                    "refers to a variable that is not set; set that, or put the value in single"
                        + " quotes if the '$' belongs to it"));
    expanded += value.text().length();
    if (expanded > MOST_EXPANDED) {
      throw refused(line, "variables expand to more than 4 MiB; check that it is the right file");
    }
    return value;
  }

  private void skipHereDocument() {
    while (hereDocumentEnd != null && hasNext()) {
      int start = offset;
      skipToLineEnd();
      if (script.substring(start, offset).strip().equals(hereDocumentEnd)) {
        hereDocumentEnd = null;
      }
      skip("\n");
    }
  }

  private void skipToLineEnd() {
    while (hasNext() && peek() != '\n') {
      offset++;
    }
  }

  private boolean closes(char closer, int openedOn) {
    if (!hasNext()) {
      throw unclosed(openedOn);
    }
    return skip(String.valueOf(closer));
  }

  private Failure unclosed(int openedOn) {
    return refused(
        openedOn, "a quote or bracket is not closed; close it, or put the value in single quotes");
  }

  private Failure refused(int where, String message) {
    return Failure.badInput(file + ":" + where + ": " + message);
  }

  private boolean skip(String text) {
    boolean there = script.startsWith(text, offset);
    if (there) {
      offset += text.length();
      line += text.endsWith("\n") ? 1 : 0;
    }
    return there;
  }

  private String match(Pattern pattern) {
    Matcher matcher = at(pattern);
    String text = matcher.lookingAt() ? matcher.group() : "";
    offset += text.length();
    return text;
  }

  private Matcher at(Pattern pattern) {
    return pattern.matcher(script).region(offset, script.length());
  }

  private char peek() {
    return script.charAt(offset);
  }

  private char take() {
    line += peek() == '\n' ? 1 : 0;
    return script.charAt(offset++);
  }

  private static final class Word {
    final StringBuilder text = new StringBuilder();
    ShellText doubt = ShellText.of("");

    void add(ShellText part) {
      text.append(part.text());
      doubt = doubt.doubting(part);
    }

    ShellText value() {
      return doubt.withText(text.toString());
    }
  }
}
