package dev.nameplate.core.cluster;

/** A Pod of an {@link IdReader}. */
public record ReaderPod(Meta meta, State state) implements ClusterObject {
  public enum State {
    RUNNING,
    UNSCHEDULED,
    FAILING
  }
}
