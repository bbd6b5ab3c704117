package dev.nameplate.cloudconfig;

import java.math.BigInteger;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Go types behind the keys, each accepting what gcfg accepts for it. */
public enum ValueType {
  TEXT("a value after '='"),
  LIST("a value after '='"),
  BOOLEAN("true or false"),
  INTEGER("a whole number"),
  COUNT("a whole number without a sign"),
  DURATION("a duration with its unit, such as 5s or 1m"),
  /** A field of the controller's own that gcfg finds by name and cannot fill. */
  INTERNAL("to be left out");

  private static final Set<String> TRUE = Set.of("true", "yes", "on", "1");
  private static final Set<String> FALSE = Set.of("false", "no", "off", "0");
  private static final Pattern NUMBER =
      Pattern.compile(
          "\\p{IsWhite_Space}*+(?:([-+]?)0*([0-9]{1,20})|(-?)0x([_\\p{XDigit}]{1,200}+))\\p{IsWhite_Space}*+");
  private static final Pattern DURATION_PART =
      Pattern.compile("\\G(?=\\.?[0-9])0*+([0-9]{0,19}+)(?:\\.([0-9]*+))?(ns|us|µs|μs|ms|s|m|h)");

  private final String expected;

  ValueType(String expected) {
    this.expected = expected;
  }

  public String expected() {
    return expected;
  }

  /** The value in its plain spelling, or nothing if gcfg refuses it. Null is a key alone. */
  Optional<String> read(@Nullable String value) {
    if (value == null) {
      return this == BOOLEAN ? Optional.of("true") : Optional.empty();
    }
    return switch (this) {
      case TEXT, LIST -> Optional.of(value);
      case BOOLEAN -> truth(value).map(String::valueOf);
      case INTEGER -> number(value, true).filter(n -> n.bitLength() < 64).map(String::valueOf);
      case COUNT -> number(value, false).filter(n -> n.bitLength() <= 64).map(String::valueOf);
      case DURATION -> duration(value).map(valid -> value);
      case INTERNAL -> Optional.empty();
    };
  }

  /** gcfg's words for true and false, which YAML 1.1 and Ansible share. */
  public static Optional<Boolean> truth(String value) {
    String word = value.toLowerCase(Locale.ROOT);
    return TRUE.contains(word) || FALSE.contains(word)
        ? Optional.of(TRUE.contains(word))
        : Optional.empty();
  }

  /** A duration in Go's syntax, such as {@code 1m30s}. */
  public static Optional<Duration> duration(String value) {
    boolean negative = value.startsWith("-");
    String parts = negative || value.startsWith("+") ? value.substring(1) : value;
    if (parts.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    BigInteger nanos = BigInteger.ZERO;
    int end = -1;
    for (Matcher part = DURATION_PART.matcher(parts); part.find(); end = part.end()) {
      nanos = nanos.add(nanos(part.group(1), part.group(2), part.group(3)));
    }
    nanos = negative ? nanos.negate() : nanos;
    return end == parts.length() && nanos.bitLength() < 64
        ? Optional.of(Duration.ofNanos(nanos.longValue()))
        : Optional.empty();
  }

  private static BigInteger nanos(String whole, @Nullable String fraction, String unitName) {
    long unit =
        switch (unitName) {
          case "ns" -> 1;
          case "ms" -> 1_000_000;
          case "s" -> 1_000_000_000;
          case "m" -> 60_000_000_000L;
          case "h" -> 3_600_000_000_000L;
          default -> 1_000;
        };
    // Go reads a fraction's digits for as long as they fit in 63 bits.
    String digits = fraction == null ? "" : fraction.substring(0, Math.min(19, fraction.length()));
    if (new BigInteger("0" + digits).bitLength() > 63) {
      digits = digits.substring(0, 18);
    }
    double rest =
        Double.parseDouble("0" + digits) * ((double) unit / Math.pow(10, digits.length()));
    return new BigInteger("0" + whole)
        .multiply(BigInteger.valueOf(unit))
        .add(BigInteger.valueOf((long) rest));
  }

  private static Optional<BigInteger> number(String value, boolean signed) {
    Matcher number = NUMBER.matcher(value);
    if (!number.matches()) {
      return Optional.empty();
    }
    boolean decimal = number.group(2) != null;
    String sign = number.group(decimal ? 1 : 3);
    String digits = number.group(decimal ? 2 : 4);
    return (!signed && !sign.isEmpty()) || digits.contains("__") || digits.endsWith("_")
        ? Optional.empty()
        : Optional.of(new BigInteger(sign + digits.replace("_", ""), decimal ? 10 : 16));
  }
}
