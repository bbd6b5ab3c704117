package dev.nameplate.core.audit;

import static dev.nameplate.core.Sketch.NOW;
import static dev.nameplate.core.Sketch.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.World;
import dev.nameplate.core.cluster.Cluster;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ClusterChecksTest {
  private final Cluster cluster = new World(named("a").node(), named("b").node()).cluster;

  @Test
  void checksThatAreBrokenOffAnywhereGiveNoResultRatherThanAPart() {
    AtomicInteger asked = new AtomicInteger();
    assertThat(ClusterChecks.unless(() -> asked.incrementAndGet() < 0, cluster, NOW).orElseThrow())
        .extracting(finding -> finding.code().id())
        .containsExactly("provider-id-missing", "provider-id-missing");

    assertThat(asked).as("once for each Node and each check").hasValueGreaterThan(10);
    for (int patience = 1; patience <= asked.get(); patience++) {
      AtomicInteger left = new AtomicInteger(patience);
      assertThat(ClusterChecks.unless(() -> left.decrementAndGet() <= 0, cluster, NOW)).isEmpty();
    }
  }
}
