package dev.nameplate.core.cluster;

import dev.nameplate.core.node.Labels;
import java.util.List;
import java.util.Map;

/** A Kubernetes label selector. With no requirement it matches everything. */
public record Selector(List<Requirement> requirements) {
  public enum Operator {
    IN,
    NOT_IN,
    EXISTS,
    DOES_NOT_EXIST
  }

  public record Requirement(String key, Operator operator, List<String> values) {
    boolean matches(Map<String, String> labels) {
      String value = labels.get(key);
      return switch (operator) {
        case IN -> value != null && values.contains(value);
        case NOT_IN -> value == null || !values.contains(value);
        case EXISTS -> value != null;
        case DOES_NOT_EXIST -> value == null;
      };
    }

    @Override
    public String toString() {
      return key + " " + operator + " " + values;
    }
  }

  public boolean matches(Map<String, String> labels) {
    for (Requirement requirement : requirements) {
      if (!requirement.matches(labels)) {
        return false;
      }
    }
    return true;
  }

  public boolean reads(String key) {
    return requirements.stream().anyMatch(requirement -> requirement.key().equals(key));
  }

  /** The part that reads only labels which no kubelet can set. */
  public Selector protectedPart() {
    return new Selector(
        requirements.stream()
            .filter(requirement -> Labels.isProtected(requirement.key()))
            .toList());
  }
}
