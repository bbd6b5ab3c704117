package dev.nameplate.e2e.bench;

import dev.nameplate.testbed.Scratch;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Markdown tables, printed a line at a time and kept in a file. */
final class Report {
  private static final String COMPARED =
      "| Work | Measure | Nameplate | Beside | Its figure | Ratio | Range | Target | Holds |";
  private static final String TIMED = "| Work | Size | Time | CPU | Peak memory | Growth |";

  private final Path file;
  private final StringBuilder text = new StringBuilder();
  private final Map<String, Timing> lastOfWork = new HashMap<>();
  private String heading = "";

  private record Timing(int size, double seconds) {}

  Report(Path file) {
    this.file = file;
  }

  void line(String line) {
    System.out.println(line);
    Scratch.write(file, text.append(line).append('\n').toString());
  }

  /** Ours beside a peer's, which it should be at most {@code target} times. */
  void compare(String work, Trials trials, Measure measure, String peer, double target) {
    String ours = measure.format(trials.median(Trials.OURS, measure));
    String limit = "≤ " + target + "×";
    if (!trials.has(peer)) {
      row(COMPARED, work, measure.label(), ours, peer, "not given", "", "", limit, "");
      return;
    }
    List<Double> ratios = trials.ratios(peer, measure);
    double ratio = Trials.percentile(ratios, 50);
    row(
        COMPARED,
        work,
        measure.label(),
        ours,
        peer,
        measure.format(trials.median(peer, measure)),
        times(ratio),
        times(Collections.min(ratios)) + " to " + times(Collections.max(ratios)),
        limit,
        ratio <= target ? "yes" : "NO");
  }

  /** A count that should be zero in every run. */
  void none(String work, Trials trials, Measure measure, String peer) {
    double most = Collections.max(trials.values(Trials.OURS, measure));
    String theirs = trials.has(peer) ? measure.format(trials.median(peer, measure)) : "not given";
    String holds = most == 0 ? "yes" : "NO";
    row(COMPARED, work, measure.label(), measure.format(most), peer, theirs, "", "", "0", holds);
  }

  /** Growth is the time per item over that at the work's last size; 1 is linear. */
  void time(String work, int size, Trials trials) {
    double seconds = trials.median(Trials.OURS, Measure.TIME);
    Timing last = lastOfWork.put(work, new Timing(size, seconds));
    Function<Measure, String> figure =
        measure ->
            trials.values(Trials.OURS, measure).get(0) == null
                ? ""
                : measure.format(trials.median(Trials.OURS, measure));
    row(
        TIMED,
        work,
        count(size),
        figure.apply(Measure.TIME),
        figure.apply(Measure.CPU),
        figure.apply(Measure.PEAK),
        last == null ? "" : times(seconds / size / (last.seconds() / last.size())));
  }

  static String count(int number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  private void row(String columns, String... cells) {
    if (!heading.equals(columns)) {
      heading = columns;
      line("\n" + columns + "\n" + "|---".repeat(cells.length) + "|");
    }
    line("| " + String.join(" | ", cells) + " |");
  }

  private static String times(double ratio) {
    return Double.isFinite(ratio)
        ? String.format(Locale.ROOT, ratio < 0.2 ? "%.3f×" : "%.2f×", ratio)
        : "too small to tell";
  }
}
