package dev.nameplate.cloudconfig.gcfg;

/**
 * A place where gcfg gives up. Columns count bytes from 1, as gcfg's do.
 *
 * @param text the whole line, which may hold a secret
 */
public record SyntaxError(Kind kind, int line, int column, String text, Section section) {
  /** What was wrong, in the grammar's terms. */
  public enum Kind {
    ENCODING,
    CHARACTER,
    OPEN_QUOTE,
    QUOTED_ESCAPE,
    BARE_BACKSLASH,
    HEADER,
    AFTER_HEADER,
    NO_SECTION,
    NO_ASSIGNMENT
  }

  @Override
  public String toString() {
    return line + ":" + column + ": " + kind;
  }
}
