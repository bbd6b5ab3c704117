package dev.nameplate.core.node;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A UUID that identifies one machine: lower case, and not a firmware placeholder. */
public record HardwareUuid(String value) {
  private static final String FORM = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  private static final String DIGITS = "0123456789abcdef";

  /** Constants that vendors ship on every board. */
  private static final Set<String> VENDOR_CONSTANTS =
      Set.of(
          "03000200-0400-0500-0006-000700080009",
          "00010203-0405-0607-0809-0a0b0c0d0e0f",
          "12345678-1234-5678-90ab-cddeefaabbcc",
          "01234567-8910-1112-1314-151617181920",
          "4c4c4544-0000-2010-8020-80c04f202020");

  /** Those in either byte order, and one digit repeated. */
  private static final Set<String> PLACEHOLDERS =
      Stream.concat(
              VENDOR_CONSTANTS.stream().flatMap(uuid -> Stream.of(uuid, swap(uuid))),
              DIGITS.chars().mapToObj(digit -> FORM.replace('x', (char) digit)))
          .collect(Collectors.toUnmodifiableSet());

  public HardwareUuid {
    if (!isOfOneMachine(value)) {
      throw new IllegalArgumentException("'" + value + "' is not the UUID of one machine");
    }
  }

  /** Empty for a placeholder, or for text that is no UUID. */
  public static Optional<HardwareUuid> parse(String text) {
    String lower = text.strip().toLowerCase(Locale.ROOT);
    return isOfOneMachine(lower) ? Optional.of(new HardwareUuid(lower)) : Optional.empty();
  }

  /** The same UUID as firmware before SMBIOS 2.6 shows it. */
  public HardwareUuid swapped() {
    return new HardwareUuid(swap(value));
  }

  /** One text for both byte orders, to index and compare by. */
  public String key() {
    String swapped = swap(value);
    return value.compareTo(swapped) <= 0 ? value : swapped;
  }

  public boolean sameMachine(HardwareUuid other) {
    return value.equals(other.value) || key().equals(other.key());
  }

  @Override
  public String toString() {
    return value;
  }

  private static boolean isOfOneMachine(String uuid) {
    if (uuid.length() != FORM.length()) {
      return false;
    }
    for (int at = 0; at < uuid.length(); at++) {
      char c = uuid.charAt(at);
      if (FORM.charAt(at) == '-' ? c != '-' : (c < '0' || c > '9') && (c < 'a' || c > 'f')) {
        return false;
      }
    }
    return !PLACEHOLDERS.contains(uuid);
  }

  private static String swap(String uuid) {
    char[] swapped = uuid.toCharArray();
    reverseBytes(uuid, 0, 8, swapped);
    reverseBytes(uuid, 9, 13, swapped);
    reverseBytes(uuid, 14, 18, swapped);
    return new String(swapped);
  }

  private static void reverseBytes(String hex, int start, int end, char[] into) {
    for (int at = start; at < end; at += 2) {
      int opposite = start + end - 2 - at;
      into[opposite] = hex.charAt(at);
      into[opposite + 1] = hex.charAt(at + 1);
    }
  }
}
