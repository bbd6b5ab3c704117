package dev.nameplate.cloudconfig.source;

/**
 * What a shell would make of a word, as far as that shows without running anything.
 *
 * @param cause why the text cannot be relied on, as the end of a sentence about its variable
 */
record ShellText(String text, Doubt doubt, String cause) {
  /** In rising order of weight. */
  enum Doubt {
    NONE,
    /** Part of it is a variable that is not set. */
    GAP,
    PROMPT,
    COMMAND,
    UNCLEAR
  }

  static ShellText of(String text) {
    return new ShellText(text, Doubt.NONE, "");
  }

  static ShellText doubted(Doubt doubt, String cause) {
    return new ShellText("", doubt, cause);
  }

  ShellText withText(String other) {
    return new ShellText(other, doubt, cause);
  }

  /** This text, with the weightier doubt of the two. */
  ShellText doubting(ShellText other) {
    return other.doubt.compareTo(doubt) > 0 ? other.withText(text) : this;
  }

  boolean isKnown() {
    return doubt == Doubt.NONE || doubt == Doubt.GAP;
  }

  @Override
  public String toString() {
    return doubt.name();
  }
}
