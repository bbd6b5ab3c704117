package dev.nameplate.core.identity;

import dev.nameplate.core.node.Labels;

/** The optional facts about an instance, which become its topology labels. */
public enum Placement {
  ZONE("zone", Labels.ZONE),
  REGION("region", Labels.REGION),
  INSTANCE_TYPE("instanceType", Labels.INSTANCE_TYPE);

  private final String field;
  private final String label;

  Placement(String field, String label) {
    this.field = field;
    this.label = label;
  }

  public String field() {
    return field;
  }

  public String label() {
    return label;
  }
}
