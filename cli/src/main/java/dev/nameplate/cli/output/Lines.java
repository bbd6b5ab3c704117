package dev.nameplate.cli.output;

import dev.nameplate.process.Invocation;
import dev.nameplate.process.TerminalText;
import java.io.PrintWriter;
import java.util.Locale;

/** Text on stdout: our own lead, then the cluster's words made safe and wrapped beneath it. */
public final class Lines {
  private static final int LEAST_WIDTH = 20;

  public enum Colour {
    PLAIN(0),
    RED(31),
    GREEN(32),
    YELLOW(33);

    private final int ansi;

    Colour(int ansi) {
      this.ansi = ansi;
    }
  }

  private final PrintWriter out;
  private final int columns;
  private final boolean coloured;

  public Lines(Invocation invocation) {
    this.out = invocation.out();
    this.columns = invocation.columns();
    this.coloured = invocation.wantsColour();
  }

  public void print(String lead, String text) {
    print(lead, Colour.PLAIN, text);
  }

  public void print(String lead, Colour colour, String text) {
    String start =
        coloured && colour != Colour.PLAIN
            ? "\u001b[" + colour.ansi + "m" + lead + "\u001b[0m"
            : lead;
    for (String line :
        TerminalText.wrap(
            TerminalText.safe(text), Math.max(LEAST_WIDTH, columns - lead.length()))) {
      out.println((start + line).stripTrailing());
      start = " ".repeat(lead.length());
    }
  }

  public void blank() {
    out.println();
  }

  public static String padded(String text, int width) {
    return text + " ".repeat(Math.max(1, width - text.length()));
  }

  /** Such as {@code 1 Node} or {@code 5,000 Nodes}. */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
