package dev.nameplate.agent.kubelet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.nameplate.agent.systemd.EnvironmentFile;
import dev.nameplate.agent.systemd.EnvironmentFile.Assignment;
import dev.nameplate.agent.systemd.Word;
import dev.nameplate.process.Failure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * {@code KUBELET_EXTRA_ARGS} in a file that the agent shares with the operator. A comment above it
 * lists the agent's arguments with a checksum each, so that one the operator edits becomes theirs,
 * and telling the two apart needs no state.
 */
final class ExtraArguments {
  static final String VARIABLE = "KUBELET_EXTRA_ARGS";

  private static final String ADDED_TO =
      "# Keep this line. nameplate-agent added these arguments to the next:";
  private static final String CREATED =
      "# Keep this line. nameplate-agent added the next, with these arguments:";

  private final String text;
  private final String file;
  private final List<Assignment> assignments;

  /** Where the comment is, or -1. */
  private final int mark;

  ExtraArguments(String text, String file) {
    this.text = text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
    this.file = file;
    this.assignments = EnvironmentFile.parse(this.text);
    this.mark = findMark();
  }

  boolean holdsOurs() {
    return mark >= 0;
  }

  /**
   * Whether the agent made the assignment, which therefore hides none that the operator meant to.
   */
  private boolean wasCreated() {
    return holdsOurs() && text.startsWith(CREATED, mark);
  }

  boolean assigns() {
    return last().isPresent();
  }

  String text() {
    return text;
  }

  /** The file as the operator wants it. */
  ExtraArguments withoutOurs() {
    if (!holdsOurs()) {
      return this;
    }
    int markEnd = text.indexOf('\n', mark) + 1;
    Assignment marked =
        assignments.stream()
            .filter(each -> each.start() >= markEnd && each.name().equals(VARIABLE))
            .findFirst()
            .orElse(null);
    if (marked == null) {
      return new ExtraArguments(text.substring(0, mark) + text.substring(markEnd), file);
    }
    Map<String, Integer> ours = new HashMap<>();
    Stream.of(text.substring(mark, markEnd).split("\\s", -1))
        .forEach(token -> ours.merge(token, 1, Integer::sum));
    List<Word> words = words(marked);
    Deque<Word> theirs = new ArrayDeque<>();
    for (int at = words.size() - 1; at >= 0; at--) {
      if (ours.merge(token(words.get(at)), -1, Integer::sum) < 0) {
        theirs.addFirst(words.get(at));
      }
    }
    String line = theirs.isEmpty() && wasCreated() ? "" : line(List.copyOf(theirs));
    return new ExtraArguments(
        text.substring(0, mark)
            + text.substring(markEnd, marked.start())
            + comment(marked)
            + line
            + after(marked),
        file);
  }

  /**
   * The text with the agent's arguments last, where they win.
   *
   * @param hidden what the unit assigns elsewhere, which an assignment of the agent's must repeat
   */
  String with(List<Word> hidden, List<Word> ours) {
    ExtraArguments operators = withoutOurs();
    if (operators.holdsOurs()) {
      throw Failure.badInput(
          file + " has the agent's comment twice; remove the older one, and the line below it");
    }
    Assignment last = operators.last().orElse(null);
    boolean created = last == null || (wasCreated() && assignsOnlyBelowTheMark());
    List<Word> repeated = created ? hidden : List.of();
    List<Word> theirs = last == null ? List.of() : operators.words(last);
    String block =
        (created ? CREATED : ADDED_TO)
            + Stream.concat(repeated.stream(), ours.stream())
                .map(word -> " " + token(word))
                .collect(joining())
            + "\n"
            + line(Stream.of(repeated, theirs, ours).flatMap(List::stream).toList());
    operators.assignments.stream().filter(each -> !each.closed()).forEach(operators::refuse);
    if (last != null) {
      return operators.text.substring(0, last.start())
          + comment(last)
          + block
          + operators.after(last);
    }
    // A blank line ends a last line that is continued.
    return operators.text + (operators.text.endsWith("\\\n") ? "\n" : "") + block;
  }

  private boolean assignsOnlyBelowTheMark() {
    List<Assignment> all =
        assignments.stream().filter(each -> each.name().equals(VARIABLE)).toList();
    return all.size() == 1 && all.get(0).start() > mark;
  }

  private Optional<Assignment> last() {
    return assignments.stream()
        .filter(each -> each.name().equals(VARIABLE))
        .reduce((earlier, later) -> later);
  }

  private List<Word> words(Assignment assignment) {
    List<Word> words = Word.split(assignment.value());
    if (!assignment.closed() || !words.stream().allMatch(Word::closed)) {
      refuse(assignment);
    }
    if (assignment.value().indexOf('\u00a0') >= 0) {
      throw Failure.badInput(
          place(assignment)
              + ": "
              + VARIABLE
              + " holds a non-breaking space, which joins two arguments; type a plain space");
    }
    return words;
  }

  private void refuse(Assignment assignment) {
    throw Failure.badInput(
        place(assignment) + ": a quote in " + assignment.name() + " is never closed; close it");
  }

  private String place(Assignment assignment) {
    return file
        + ":"
        + (text.substring(0, assignment.start()).chars().filter(each -> each == '\n').count() + 1);
  }

  private String after(Assignment assignment) {
    return text.substring(Math.min(text.length(), assignment.end() + 1));
  }

  /** The first such line that is no part of a value. */
  private int findMark() {
    Iterator<Assignment> rest = assignments.iterator();
    Assignment next = rest.hasNext() ? rest.next() : null;
    for (int at = 0; at < text.length(); at = text.indexOf('\n', at) + 1) {
      if (next != null && next.start() == at) {
        at = Math.min(next.end(), text.length() - 1);
        next = rest.hasNext() ? rest.next() : null;
      } else if (text.startsWith(ADDED_TO, at) || text.startsWith(CREATED, at)) {
        return at;
      }
    }
    return -1;
  }

  /** On a line of its own, since systemd would hand it to kubelet. */
  private static String comment(Assignment assignment) {
    String comment = assignment.comment();
    boolean strayMark = comment.startsWith(ADDED_TO) || comment.startsWith(CREATED);
    return comment.isEmpty() || strayMark ? "" : comment + "\n";
  }

  private static String line(List<Word> words) {
    return VARIABLE
        + "="
        + (words.isEmpty() ? "" : EnvironmentFile.quoted(Word.join(words)))
        + "\n";
  }

  private static String token(Word word) {
    CRC32 checksum = new CRC32();
    checksum.update(word.value().getBytes(UTF_8));
    return word.value().replaceFirst("(?s)^-*+([-a-z]{0,30}).*", "$1")
        + ":"
        + HexFormat.of().toHexDigits((int) checksum.getValue());
  }
}
