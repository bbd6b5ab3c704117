package dev.nameplate.cloudconfig;

import java.util.List;

/**
 * A key's value and where it came from.
 *
 * @param values exactly one, unless the key is a list
 * @param origin such as {@code cloud.conf:4}
 */
public record Setting(Key key, List<String> values, String origin) {
  public static final String MASK = "********";

  public Setting {
    values = List.copyOf(values);
  }

  public String value() {
    return String.join(",", values);
  }

  /** The value with any secret masked, a password within a URL included. */
  public String masked() {
    return key.isSecret() && !value().isEmpty() ? MASK : withoutUserInfo(value());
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
