package dev.nameplate.cloudconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded cloud.conf files: well-formed ones, and the same with a few bytes changed. */
final class ConfGenerator {
  private static final List<String> HEADERS =
      List.of(
          "[global]",
          "[ GLOBAL ]",
          "[Global \"a\"]",
          "[LoadBalancerClass \"a\"]",
          "[loadbalancerclass\"b \\\" \\\\ ;\"]",
          "[Route \"x\"]",
          "[Other]",
          "[Größe-2] ; c",
          "[LoadBalancerClaſs]");
  private static final List<String> TEXT =
      List.of(
          "a",
          "Pw9",
          "0123",
          "https://k:5000/v3",
          " ",
          "\t",
          "'",
          "$x",
          "=",
          "[",
          "]",
          "é",
          "日本",
          "😀",
          "\u00a0",
          "\ufffd",
          "\r",
          "\f",
          "\\\"",
          "\\\n",
          "\\\r\n  ",
          "\"\"",
          "\" #; \"",
          "\"\\n\\t\\\\\\\"\"",
          "\"a\rb\"");
  private static final List<String> BOOLEANS =
      List.of(
          "true", "False", "YES", "no", "oN", "off", "1", "0", "\"true\"", "t", "yeſ", "\" on\"");
  private static final List<String> DIGITS =
      List.of(
          "0",
          "1",
          "7",
          "9",
          "42",
          "0",
          "0x",
          "0X",
          "-",
          "+",
          "_",
          "fF",
          "\" \"",
          "\"\\n\"",
          "\u00a0",
          "9223372036854775807",
          "9223372036854775808",
          "18446744073709551615",
          "0b",
          "0o",
          "e",
          ".");
  private static final List<String> TIMES =
      List.of(
          "5s",
          "1m",
          "2h",
          "30ms",
          "1.5h",
          ".5s",
          "7.us",
          "3µs",
          "3μs",
          "9ns",
          "0",
          "-",
          "+",
          "1",
          "d",
          ".",
          "s",
          "2562047h",
          "9223372036854775807ns",
          "0.3333333333333333333333h");
  private static final List<String> NOISE =
      List.of(
          "\"", "\\", "\n", "\r", "\r\n", "#", ";", "=", "[", "]", "_", ".", "-", " ", "\t", "\0",
          "\ufeff", "\u00a0", "é", "٣", "日", "\u212a", "ſ", "İ", "ı", "1", "n", "\\\\", "\\\n", ":",
          "'");

  private final Random random;

  ConfGenerator(long seed) {
    random = new Random(seed);
  }

  byte[] next() {
    StringBuilder file = new StringBuilder();
    String lineEnd = random.nextInt(5) == 0 ? "\r\n" : "\n";
    for (int sections = 1 + random.nextInt(3); sections > 0; sections--) {
      String section = pick(Keys.all()).section();
      boolean odd = random.nextInt(5) == 0;
      file.append(odd ? pick(HEADERS) : "[" + section + "]").append(lineEnd);
      List<Key> keys =
          Keys.all().stream().filter(key -> odd || key.section().equals(section)).toList();
      for (int lines = random.nextInt(5); lines > 0; lines--) {
        file.append(line(pick(keys))).append(lineEnd);
      }
    }
    byte[] content = file.toString().getBytes(UTF_8);
    for (int changes = random.nextBoolean() ? 0 : 1 + random.nextInt(3); changes > 0; changes--) {
      content = mutated(content);
    }
    return content;
  }

  private String line(Key key) {
    String name = random.nextInt(8) == 0 ? key.name().toUpperCase(Locale.ROOT) : key.name();
    String value =
        switch (key.type()) {
          case BOOLEAN -> pick(BOOLEANS);
          case INTEGER, COUNT -> some(DIGITS, 3);
          case DURATION -> some(TIMES, 3);
          default -> some(TEXT, 4);
        };
    return switch (random.nextInt(30)) {
      case 0 -> name;
      case 1 -> name + " =";
      case 2 -> "; " + value;
      case 3 -> "x-" + name + "=" + value;
      default ->
          pick(List.of("", "", " \t"))
              + name
              + pick(List.of("=", " = ", "\t="))
              + value
              + pick(List.of("", "", "", " ", "#c\\", " ; \"c"));
    };
  }

  private byte[] mutated(byte[] content) {
    int from = random.nextInt(content.length + 1);
    int kind = random.nextInt(10);
    int to = kind == 0 ? content.length : Math.min(content.length, from + random.nextInt(3));
    ByteArrayOutputStream changed = new ByteArrayOutputStream();
    changed.write(content, 0, from);
    if (kind == 1) {
      changed.write(random.nextInt(256));
    } else if (kind > 2) {
      changed.writeBytes(pick(NOISE).getBytes(UTF_8));
    }
    changed.write(content, to, content.length - to);
    return changed.toByteArray();
  }

  private String some(List<String> pieces, int most) {
    return Stream.generate(() -> pick(pieces)).limit(1 + random.nextInt(most)).collect(joining());
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
