package dev.nameplate.controller.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.Keys;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingBoardTest {
  private final Cluster cluster = new Cluster();
  private final MeterRegistry registry = new SimpleMeterRegistry();
  private final Metrics metrics = new Metrics(registry, () -> true);
  private final FindingBoard board =
      new FindingBoard(cluster, metrics, new Events(null, metrics, Set.of()));

  @ParameterizedTest
  @CsvSource({"5, 0, 2", "5000, 55, 61"})
  void theChecksGiveWayForLongerTheMoreTheyCostButNotForEver(
      int nodes, int stillWaiting, int done) {
    for (int i = 0; i < nodes; i++) {
      Meta meta = new Meta(ObjectId.node("n" + i), "uid" + i, Instant.EPOCH, false);
      cluster.put(new Node(meta, null, Keys.NONE, true, List.of(), "", ""), "1");
    }
    Instant start = Instant.now();
    board.publish(start, () -> false);
    assertThat(findings()).isEqualTo(nodes);

    Instant changed = start.plus(Duration.ofHours(1));
    cluster.remove(ObjectId.node("n0"));
    board.clusterChanged(changed);
    board.publish(changed.plusSeconds(stillWaiting), () -> true);
    assertThat(findings()).isEqualTo(nodes);

    board.publish(changed.plusSeconds(done), () -> true);
    assertThat(findings()).isEqualTo(nodes - 1);
  }

  private int findings() {
    return (int)
        registry.get("nameplate.findings").tag("code", "provider-id-missing").gauge().value();
  }
}
