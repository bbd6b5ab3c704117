package dev.nameplate.cloudconfig;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Finds the key or section that a misspelt one stands for. */
final class Spelling {
  private static final int LONGEST_NAME = 64;

  /** What other OpenStack tools call a key, without separators. */
  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "regionname", "region",
          "cacert", "cafile",
          "interface", "osendpointtype",
          "endpointtype", "osendpointtype",
          "insecure", "tlsinsecure",
          "user", "username",
          "tenant", "tenantname",
          "domain", "domainname",
          "cert", "certfile",
          "key", "keyfile");

  private Spelling() {}

  /** The nearest key, from this section where two are equally near. */
  static Optional<Key> key(String section, String typed) {
    String bare =
        bare(typed.replaceFirst("(?i)^os[-_](?!endpoint)", "")).replace("project", "tenant");
    List<Key> candidates =
        Keys.all().stream()
            .filter(key -> key.type() != ValueType.INTERNAL)
            .sorted(Comparator.comparing(key -> !key.section().equalsIgnoreCase(section)))
            .toList();
    return nearest(OTHER_NAMES.getOrDefault(bare, bare), candidates, Key::name);
  }

  static Optional<String> section(String typed) {
    return nearest(bare(typed), Keys.sections(), name -> name);
  }

  private static <T> Optional<T> nearest(String typed, List<T> all, Function<T, String> name) {
    if (typed.length() > LONGEST_NAME) {
      return Optional.empty();
    }
    T best = null;
    int bestDistance = typed.length() < 6 ? 2 : 3;
    for (T candidate : all) {
      int distance = distance(typed, bare(name.apply(candidate)));
      if (distance < bestDistance) {
        best = candidate;
        bestDistance = distance;
      }
    }
    return Optional.ofNullable(best);
  }

  private static String bare(String name) {
    return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "").replace(".", "");
  }

  /** Levenshtein's. */
  private static int distance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, Math.min(row[j], row[j + 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
