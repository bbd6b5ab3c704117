package dev.nameplate.cloudconfig.gcfg;

import org.jspecify.annotations.Nullable;

/**
 * One assignment.
 *
 * @param value null for a key that stands alone, which differs from an empty value
 * @param written the value as it is spelt, up to a comment, with its trailing space
 * @param comment the comment that ends the value, from its {@code #} or {@code ;}
 */
public record Entry(
    Section section, String key, @Nullable String value, String written, String comment, int line) {
  @Override
  public String toString() {
    return "line " + line;
  }
}
