package dev.nameplate.cluster;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;

/** An object, and the resourceVersion that it was seen at. */
public record Observed(ClusterObject object, String version) {
  public void addTo(Cluster cluster) {
    cluster.put(object, version);
  }
}
