package dev.nameplate.agent.settings;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.NodeIps;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.node.Labels;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Readers of settings. Each refuses text with a message that says what to write instead. */
public final class Values {
  private static final Pattern DURATION =
      Pattern.compile(
          "(?:(\\d{1,2})h)?(?:(\\d{1,4})m(?!s))?(?:(\\d{1,5}(?:\\.\\d{1,3})?)s?)??(?:(\\d{1,7})ms)??");
  private static final List<Integer> UNIT_MILLIS = List.of(3_600_000, 60_000, 1000, 1);

  private Values() {}

  /** Go's form, such as {@code 1m30s}. A bare number is seconds. */
  public static Duration duration(String text) {
    Matcher parts = DURATION.matcher(text.replace(" ", "").toLowerCase(Locale.ROOT));
    double millis = 0;
    for (int unit = 0; unit < UNIT_MILLIS.size() && parts.matches(); unit++) {
      millis +=
          Double.parseDouble(requireNonNullElse(parts.group(unit + 1), "0"))
              * UNIT_MILLIS.get(unit);
    }
    if (millis < 1) {
      throw new IllegalArgumentException(
          Instance.quoted(text)
              + " is not a length of time above zero; write it like 30s, 500ms or 2m");
    }
    return Duration.ofMillis(Math.round(millis));
  }

  /** The text is never quoted, since it may hold a password. */
  public static URI endpoint(String text) {
    String remedy =
        "this is not a plain URL; write only a scheme, host and port, like http://127.0.0.1:8775";
    try {
      URI uri = new URI(text.replaceFirst("/$", ""));
      boolean plain =
          uri.getHost() != null
              && uri.getPort() <= 65535
              && uri.getUserInfo() == null
              && uri.getRawPath().isEmpty()
              && uri.getQuery() == null
              && uri.getFragment() == null;
      if (!plain || !String.valueOf(uri.getScheme()).matches("https?")) {
        throw new IllegalArgumentException(remedy);
      }
      return uri;
    } catch (URISyntaxException notOne) {
      throw new IllegalArgumentException(remedy, notOne);
    }
  }

  /** Empty for {@code auto}. */
  public static Optional<Platform> platform(String text) {
    return text.equalsIgnoreCase("auto")
        ? Optional.empty()
        : Optional.of(
            choice(text, List.copyOf(EnumSet.complementOf(EnumSet.of(Platform.UNKNOWN)))));
  }

  /** It goes into a label, and can go into a providerID, so it is never repaired. */
  public static String region(String text) {
    if (!Labels.isValue(text)) {
      throw new IllegalArgumentException(
          Instance.quoted(text)
              + " cannot be part of a providerID; leave out --regional-provider-id");
    }
    return text;
  }

  static boolean truth(String text) {
    if (!text.matches("(?i)true|yes|on|1|false|no|off|0")) {
      throw new IllegalArgumentException(
          Instance.quoted(text) + " is neither true nor false; write one of the two");
    }
    return text.matches("(?i)true|yes|on|1");
  }

  static <E extends Enum<E>> E choice(String text, List<E> choices) {
    return choices.stream()
        .filter(choice -> spelling(choice).equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    Instance.quoted(text)
                        + " is not known; choose one of "
                        + choices.stream().map(Values::spelling).collect(joining(", "))));
  }

  static List<String> networks(String text) {
    List<String> networks = items(text);
    networks.forEach(NodeIps::check);
    return networks;
  }

  static Map<String, String> labels(String text) {
    Map<String, String> labels = new TreeMap<>();
    for (String pair : items(text)) {
      String[] parts = pair.split("=", 2);
      String value = parts.length == 2 ? parts[1].strip() : "";
      if (!Labels.isKey(parts[0].strip()) || !Labels.isValue(value)) {
        throw new IllegalArgumentException(
            Instance.quoted(pair)
                + " is not a legal label; write key=value, each with at most 63 letters, digits,"
                + " '-', '_' and '.'");
      }
      labels.put(parts[0].strip(), value);
    }
    return labels;
  }

  private static List<String> items(String text) {
    return Stream.of(text.split(",", -1))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  private static String spelling(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
