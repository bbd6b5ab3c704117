package dev.nameplate.core.node;

import java.util.Locale;
import java.util.regex.Pattern;

/** Host names, as Kubernetes validates them and as we compare them. */
public final class DnsNames {
  private static final int MAX_LENGTH = 253;
  private static final Pattern SUBDOMAIN =
      Pattern.compile("[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*");

  private DnsNames() {}

  public static boolean isSubdomain(String name) {
    return name.length() <= MAX_LENGTH && SUBDOMAIN.matcher(name).matches();
  }

  /** Lower case, with no trailing dot. */
  public static String canonical(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    return lower.endsWith(".") ? lower.substring(0, lower.length() - 1) : lower;
  }

  public static String firstLabel(String name) {
    String canonical = canonical(name);
    int dot = canonical.indexOf('.');
    return dot < 0 ? canonical : canonical.substring(0, dot);
  }

  /** Equal but for case, a trailing dot, and a domain that only one side has. */
  public static boolean sameHost(String one, String other) {
    String left = canonical(one);
    String right = canonical(other);
    return !left.isEmpty()
        && (left.equals(right) || left.equals(firstLabel(right)) || right.equals(firstLabel(left)));
  }
}
