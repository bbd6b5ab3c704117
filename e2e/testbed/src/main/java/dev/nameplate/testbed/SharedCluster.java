package dev.nameplate.testbed;

final class SharedCluster {
  private static TestCluster cluster;

  private SharedCluster() {}

  static synchronized TestCluster get() {
    if (cluster == null) {
      cluster = TestCluster.start();
    }
    return cluster;
  }
}
