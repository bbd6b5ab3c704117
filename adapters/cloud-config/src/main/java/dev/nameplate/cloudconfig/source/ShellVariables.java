package dev.nameplate.cloudconfig.source;

import static java.util.stream.Collectors.joining;

import dev.nameplate.cloudconfig.source.ShellText.Doubt;
import dev.nameplate.process.Failure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables that sourcing a script would set, worked out without running it. */
final class ShellVariables {
  private static final int MOST_BLOCKS = 50;
  private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*+)(\\+?)=");
  private static final Pattern LOOKS_LIKE_A_SETTING =
      Pattern.compile("OS_[A-Z_]{1,60}+[\\s\\p{Z}]*+=");
  private static final Pattern CURLY_QUOTED = Pattern.compile("[“”„‘’].*", Pattern.DOTALL);

  /** A variable's last value, and where it got it. */
  record Assigned(ShellText value, int line) {}

  private enum Truth {
    NO,
    MAYBE,
    YES;

    static Truth of(boolean value) {
      return value ? YES : NO;
    }

    Truth not() {
      return this == MAYBE ? MAYBE : of(this == NO);
    }

    Truth and(Truth other) {
      return compareTo(other) <= 0 ? this : other;
    }

    Truth or(Truth other) {
      return not().and(other.not()).not();
    }
  }

  /**
   * An open {@code if}, loop or function.
   *
   * @param runs whether its current branch does
   * @param taken whether any branch so far did
   */
  private record Block(Truth runs, Truth taken) {}

  private final String file;
  private final Map<String, String> environment;
  private final Map<String, Assigned> assigned = new HashMap<>();
  private final Set<String> unset = new HashSet<>();
  private final List<Integer> includes = new ArrayList<>();
  private final Deque<Block> blocks = new ArrayDeque<>();
  private Truth succeeded = Truth.YES;
  private Truth runs = Truth.YES;
  private int line;

  ShellVariables(String file, String script, Map<String, String> environment) {
    this.file = file;
    this.environment = environment;
    for (ShellReader reader = new ShellReader(file, script, this::value); reader.hasNext(); ) {
      follow(reader.next());
    }
  }

  Map<String, Assigned> assigned() {
    return assigned;
  }

  /** The lines that source another file. */
  List<Integer> includes() {
    return includes;
  }

  private Optional<ShellText> value(String name) {
    return Optional.ofNullable(assigned.get(name))
        .map(Assigned::value)
        .or(
            () ->
                Optional.ofNullable(unset.contains(name) ? null : environment.get(name))
                    .map(ShellText::of));
  }

  private void follow(ShellReader.Command command) {
    line = command.line();
    List<ShellText> words = command.words();
    int start = 0;
    while (start < words.size() && keyword(words.get(start).text())) {
      start++;
    }
    if (start == words.size()) {
      return;
    }
    boolean and = command.joiner().equals("&&");
    boolean or = command.joiner().equals("||");
    runs =
        blocks.stream()
            .map(Block::runs)
            .reduce(and ? succeeded : or ? succeeded.not() : Truth.YES, Truth::and);
    Truth result = runs == Truth.NO ? Truth.MAYBE : simple(words.subList(start, words.size()));
    succeeded = and ? succeeded.and(result) : or ? succeeded.or(result) : result;
  }

  /** Whether the word only opens, turns or closes a block. */
  private boolean keyword(String word) {
    switch (word) {
      case "if" -> blocks.push(new Block(Truth.YES, Truth.NO));
      case "for", "while", "until", "case", "{" -> blocks.push(new Block(Truth.MAYBE, Truth.MAYBE));
      case "then" -> turn(block -> new Block(block.runs.and(succeeded), block.taken.or(succeeded)));
      case "else", "elif" -> turn(block -> new Block(block.taken.not(), block.taken));
      case "fi", "done", "esac", "}" -> blocks.poll();
      default -> {
        return word.equals("do");
      }
    }
    if (blocks.size() > MOST_BLOCKS) {
      throw Failure.badInput(
          file
              + ":"
              + line
              + ": blocks are nested more than "
              + MOST_BLOCKS
              + " deep; check that it is the right file");
    }
    return true;
  }

  private void turn(UnaryOperator<Block> next) {
    if (!blocks.isEmpty()) {
      blocks.push(next.apply(blocks.pop()));
    }
  }

  private Truth simple(List<ShellText> words) {
    List<ShellText> arguments = words.subList(1, words.size());
    switch (words.get(0).text()) {
      case "export", "declare", "typeset", "readonly" -> assignAll(arguments, true);
      case "unset" -> arguments.forEach(name -> unset(name.text()));
      case "read" ->
          arguments.stream()
              .map(ShellText::text)
              .filter(name -> name.matches("[A-Za-z_]\\w*"))
              .forEach(name -> assign(name, ShellText.doubted(Doubt.PROMPT, "is asked for")));
      case "source", "." -> includes.add(line);
      case "[", "[[", "test" -> {
        return test(arguments.stream().filter(word -> !word.text().matches("]]?")).toList());
      }
      case "echo", "printf", "alias" -> {}
      case "function" ->
          arguments.stream().filter(word -> word.text().equals("{")).forEach(brace -> keyword("{"));
      default -> {
        if (!ASSIGNMENT.matcher(words.get(0).text()).lookingAt()) {
          refuseIfMeantAsSetting(words);
          return Truth.MAYBE;
        }
        assignAll(words, false);
      }
    }
    return Truth.YES;
  }

  private static Truth test(List<ShellText> words) {
    if (!words.stream().allMatch(ShellText::isKnown)) {
      return Truth.MAYBE;
    }
    List<String> texts = words.stream().map(ShellText::text).toList();
    if (texts.size() == 2 && texts.get(0).matches("-[zn]")) {
      return Truth.of(texts.get(1).isEmpty() == texts.get(0).equals("-z"));
    }
    boolean comparison =
        texts.size() == 3 && texts.get(1).matches("[=!]?=") && !texts.get(2).contains("*");
    return comparison
        ? Truth.of(texts.get(0).equals(texts.get(2)) != texts.get(1).equals("!="))
        : Truth.MAYBE;
  }

  private void assignAll(List<ShellText> words, boolean exported) {
    for (int index = 0; index < words.size(); index++) {
      ShellText word = words.get(index);
      List<ShellText> next = words.subList(index + 1, Math.min(index + 2, words.size()));
      Matcher name = ASSIGNMENT.matcher(word.text());
      if (!name.lookingAt()) {
        if (next.stream().anyMatch(following -> following.text().startsWith("="))
            || word.text().contains("=")) {
          refuseIfMeantAsSetting(words.subList(index, index + 1 + next.size()));
        }
        continue;
      }
      ShellText value = word.withText(word.text().substring(name.end()));
      boolean strayWord =
          next.stream()
              .map(ShellText::text)
              .anyMatch(
                  text ->
                      !ASSIGNMENT.matcher(text).lookingAt()
                          && !(exported && text.startsWith("OS_")));
      if (CURLY_QUOTED.matcher(value.text()).matches()) {
        value =
            ShellText.doubted(
                Doubt.UNCLEAR, "is in curly quotes, which the shell keeps; use straight ones");
      } else if (strayWord) {
        value =
            ShellText.doubted(
                Doubt.UNCLEAR,
                "is cut at a space; put it in single quotes, with no space after '='");
      } else if (!name.group(2).isEmpty()) {
        value = ShellText.doubted(Doubt.UNCLEAR, "is built up with +=; write the value out");
      }
      assign(name.group(1), value);
    }
  }

  private void refuseIfMeantAsSetting(List<ShellText> words) {
    if (LOOKS_LIKE_A_SETTING
        .matcher(words.stream().limit(3).map(ShellText::text).collect(joining(" ")))
        .find()) {
      throw Failure.badInput(
          file
              + ":"
              + line
              + ": a shell would not take this line as an assignment; write export OS_NAME='value',"
              + " with plain spaces and none around '='");
    }
  }

  private void assign(String name, ShellText value) {
    boolean certain =
        runs == Truth.YES
            || value.doubt() == Doubt.PROMPT
            || (assigned.containsKey(name) && value(name).equals(Optional.of(value)));
    assigned.put(
        name,
        new Assigned(
            certain
                ? value
                : ShellText.doubted(
                    Doubt.COMMAND,
                    "depends on a condition that only running the file would decide"),
            line));
  }

  private void unset(String name) {
    if (runs == Truth.YES) {
      assigned.remove(name);
      unset.add(name);
    } else if (assigned.containsKey(name)) {
      assign(name, ShellText.of(""));
    }
  }
}
