package dev.nameplate.core.node;

import java.util.Set;

/** A legal taint. Key and effect identify it on a Node. */
public record Taint(String key, String value, String effect) {
  public static final String NO_SCHEDULE = "NoSchedule";
  public static final String NO_EXECUTE = "NoExecute";
  private static final Set<String> EFFECTS = Set.of(NO_SCHEDULE, "PreferNoSchedule", NO_EXECUTE);

  /** Keeps pods off a Node until it has its labels. The autoscaler waits out this prefix. */
  public static final Taint STARTUP =
      new Taint("startup-taint.cluster-autoscaler.kubernetes.io/nameplate", "", NO_SCHEDULE);

  /** Set by a kubelet that runs with {@code --cloud-provider=external}. */
  public static final Taint UNINITIALIZED =
      new Taint("node.cloudprovider.kubernetes.io/uninitialized", "true", NO_SCHEDULE);

  public Taint {
    if (!isLegal(key, value, effect)) {
      throw new IllegalArgumentException(
          "'"
              + key
              + "="
              + value
              + ":"
              + effect
              + "' is not a legal taint; write key=value:effect, with the effect NoSchedule,"
              + " PreferNoSchedule or NoExecute");
    }
  }

  public static boolean isLegal(String key, String value, String effect) {
    return Labels.isKey(key) && Labels.isValue(value) && EFFECTS.contains(effect);
  }

  /** Reads kubectl's {@code key=value:effect} or {@code key:effect}. */
  public static Taint parse(String text) {
    int colon = text.lastIndexOf(':');
    String pair = colon < 0 ? text : text.substring(0, colon);
    int equals = pair.indexOf('=');
    return new Taint(
        equals < 0 ? pair : pair.substring(0, equals),
        equals < 0 ? "" : pair.substring(equals + 1),
        colon < 0 ? "" : text.substring(colon + 1));
  }

  /** What identifies the taint: {@code key:effect}. */
  public String slot() {
    return key + ":" + effect;
  }

  @Override
  public String toString() {
    return value.isEmpty() ? slot() : key + "=" + value + ":" + effect;
  }
}
