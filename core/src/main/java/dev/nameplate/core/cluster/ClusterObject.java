package dev.nameplate.core.cluster;

/** The part of one observed object that a rule reads. */
public interface ClusterObject {
  Meta meta();

  default ObjectId id() {
    return meta().id();
  }

  default String name() {
    return meta().id().name();
  }

  /** An object that exists but could not be understood. It is unknown, not absent. */
  record Malformed(Meta meta, String reason) implements ClusterObject {}
}
