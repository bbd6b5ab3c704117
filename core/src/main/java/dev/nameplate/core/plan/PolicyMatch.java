package dev.nameplate.core.plan;

import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.cluster.Selector;
import dev.nameplate.core.inventory.Instance;
import java.util.List;
import java.util.Map;

/** Whether a policy applies to a Node, and how far the answer rests on the Node's own claims. */
public enum PolicyMatch {
  YES,
  /** It matches by something that the kubelet can write, so it grants no protected label. */
  YES_BY_CLAIM,
  /** The Node's Machine or instance is not known. */
  UNKNOWN,
  /** Only something that the kubelet can write fails, so no taint or protected label goes. */
  NO_BY_CLAIM,
  NO;

  public static PolicyMatch of(Policy policy, Linked linked, Map<String, String> nodeLabels) {
    Policy.Match match = policy.match();
    if (!match.names().isEmpty() && !anyMatches(match.names(), linked.node().name())) {
      return NO;
    }
    PolicyMatch result = YES;
    Selector nodeSelector = match.nodeSelector();
    if (nodeSelector != null) {
      Selector trusted = policy.trustNodeLabels() ? nodeSelector : nodeSelector.protectedPart();
      result =
          trusted.matches(nodeLabels)
              ? verdict(nodeSelector.matches(nodeLabels), trusted.equals(nodeSelector))
              : NO;
    }
    if (match.machineSelector() != null) {
      Machine machine = linked.machine();
      result =
          result.and(
              machine == null
                  ? UNKNOWN
                  : verdict(
                      match.machineSelector().matches(machine.labels()),
                      linked.isMachineAnchored()));
    }
    if (!match.instanceMetadata().isEmpty()) {
      Instance instance = linked.instance();
      result =
          result.and(
              instance == null
                  ? UNKNOWN
                  : verdict(
                      instance
                          .metadata()
                          .entrySet()
                          .containsAll(match.instanceMetadata().entrySet()),
                      linked.isInstanceAnchored()));
    }
    return result;
  }

  public boolean matches() {
    return this == YES || this == YES_BY_CLAIM;
  }

  private PolicyMatch and(PolicyMatch other) {
    return compareTo(other) >= 0 ? this : other;
  }

  private static PolicyMatch verdict(boolean matches, boolean trusted) {
    if (matches) {
      return trusted ? YES : YES_BY_CLAIM;
    }
    return trusted ? NO : NO_BY_CLAIM;
  }

  /** No stream, since this runs for every policy on every Node. */
  private static boolean anyMatches(List<String> globs, String name) {
    for (String glob : globs) {
      if (globMatches(glob, name)) {
        return true;
      }
    }
    return false;
  }

  /** {@code *} is any text and {@code ?} any one character. */
  private static boolean globMatches(String glob, String name) {
    int inGlob = 0;
    int inName = 0;
    int afterStar = -1;
    int starTook = 0;
    while (inName < name.length()) {
      char wanted = inGlob < glob.length() ? glob.charAt(inGlob) : '\0';
      if (wanted == '*') {
        afterStar = ++inGlob;
        starTook = inName;
      } else if (wanted == '?' || wanted == name.charAt(inName)) {
        inGlob++;
        inName++;
      } else if (afterStar >= 0) {
        inGlob = afterStar;
        inName = ++starTook;
      } else {
        return false;
      }
    }
    while (inGlob < glob.length() && glob.charAt(inGlob) == '*') {
      inGlob++;
    }
    return inGlob == glob.length();
  }
}
