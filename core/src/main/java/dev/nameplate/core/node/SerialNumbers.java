package dev.nameplate.core.node;

import java.util.Locale;
import java.util.regex.Pattern;

/** Serial numbers, as firmware reports them. */
public final class SerialNumbers {
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "0?123456789?0?|none|na|unknown|empty|invalid|default(string)?|(tobefilledby)?oem"
              + "|not(specified|applicable|available|settable)|(system|chassis|baseboard)serialnumber");

  private SerialNumbers() {}

  /** Whether many machines share this text, in the firmware's spelling or a label's. */
  public static boolean isPlaceholder(String serial) {
    String plain = serial.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    return plain.chars().distinct().count() <= 1 || PLACEHOLDER.matcher(plain).matches();
  }
}
