package dev.nameplate.cloudconfig;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A key's value and where it came from.
 *
 * @param values exactly one, unless the key is a list
 * @param origin such as {@code cloud.conf:4}
 */
public record Setting(Key key, List<String> values, String origin) {
  public static final String MASK = "********";

  private static final Pattern STRAY_SECRET =
      Pattern.compile(
          "(?is)((?:password|secret|token)[\"']?[ \\t]*+(?:=|:[\\s\"'])|PRIVATE KEY-----).*");

  public Setting {
    values = List.copyOf(values);
  }

  public String value() {
    return String.join(",", values);
  }

  /** The values with any secret masked. */
  public List<String> masked() {
    return values.stream()
        .map(
            value ->
                key.isSecret() && !value.isEmpty()
                    ? MASK
                    : withoutStraySecret(withoutUserInfo(value)))
        .toList();
  }

  /** A value that ends in a backslash takes in the next line, which may be a secret's. */
  static String withoutStraySecret(String text) {
    return STRAY_SECRET.matcher(text).replaceFirst("$1" + MASK);
  }

  public static String withoutUserInfo(String url) {
    int scheme = url.indexOf("://");
    int at = url.lastIndexOf('@');
    return scheme < 0 || at < scheme
        ? url
        : url.substring(0, scheme + 3) + MASK + url.substring(at);
  }

  @Override
  public String toString() {
    return key.name() + " from " + origin;
  }
}
