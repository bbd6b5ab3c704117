package dev.nameplate.core.node;

import java.util.Set;
import java.util.regex.Pattern;

/** Which labels are legal, and which of them a kubelet can give its own Node. */
public final class Labels {
  public static final String ROLE_PREFIX = "node-role.kubernetes.io/";
  public static final String HOSTNAME = "kubernetes.io/hostname";
  public static final String ZONE = "topology.kubernetes.io/zone";
  public static final String REGION = "topology.kubernetes.io/region";
  public static final String INSTANCE_TYPE = "node.kubernetes.io/instance-type";
  public static final String BETA_ZONE = "failure-domain.beta.kubernetes.io/zone";
  public static final String BETA_REGION = "failure-domain.beta.kubernetes.io/region";
  public static final String BETA_INSTANCE_TYPE = "beta.kubernetes.io/instance-type";
  public static final int MAX_VALUE_LENGTH = 63;

  private static final Pattern NAME =
      Pattern.compile("[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?");
  private static final Set<String> KUBELET_KEYS =
      Set.of(
          HOSTNAME,
          ZONE,
          REGION,
          INSTANCE_TYPE,
          BETA_ZONE,
          BETA_REGION,
          BETA_INSTANCE_TYPE,
          "kubernetes.io/os",
          "kubernetes.io/arch",
          "beta.kubernetes.io/os",
          "beta.kubernetes.io/arch");

  private Labels() {}

  public static boolean isKey(String key) {
    int slash = key.indexOf('/');
    return (slash < 0 || DnsNames.isSubdomain(key.substring(0, slash)))
        && NAME.matcher(key.substring(slash + 1)).matches();
  }

  public static boolean isValue(String value) {
    return value.isEmpty() || NAME.matcher(value).matches();
  }

  /** The value that OpenStack's cloud controller makes of free text, such as a zone's name. */
  public static String sanitize(String text) {
    String trimmed = text.replaceAll("[^-A-Za-z0-9_.]+", "-").replaceAll("^[-_.]+|[-_.]+$", "");
    return trimmed
        .substring(0, Math.min(trimmed.length(), MAX_VALUE_LENGTH))
        .replaceAll("[-_.]+$", "");
  }

  /** Whether NodeRestriction keeps a kubelet from setting this key, as it does for roles. */
  public static boolean isProtected(String key) {
    return (inDomain(key, "kubernetes.io") || inDomain(key, "k8s.io"))
        && !KUBELET_KEYS.contains(key)
        && !inDomain(key, "node.kubernetes.io")
        && !inDomain(key, "kubelet.kubernetes.io");
  }

  /** Whether the key's prefix is this domain or lies below it. */
  public static boolean inDomain(String key, String domain) {
    int slash = key.indexOf('/');
    int start = slash - domain.length();
    return start >= 0
        && key.startsWith(domain, start)
        && (start == 0 || key.charAt(start - 1) == '.');
  }
}
