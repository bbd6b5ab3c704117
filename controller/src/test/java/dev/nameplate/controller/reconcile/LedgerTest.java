package dev.nameplate.controller.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.keys.Owned;
import dev.nameplate.core.keys.Records;
import dev.nameplate.core.plan.Plan;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LedgerTest {
  private static final String UID = "uid";
  private static final Owned OF_MACHINE = new Owned(Key.label("tier"), "gold", null);
  private static final Owned OF_POLICY =
      new Owned(Key.label("pool"), "a", new Owned.Grant("p", "crd", "", false));

  @Test
  void aPlanMadeWhileTheRecordsWereUnreadableDoesNotReplaceThem() {
    Cluster cluster = new Cluster();
    Meta node = new Meta(ObjectId.node("n"), UID, Instant.EPOCH, false);
    cluster.put(new Node(node, null, Keys.NONE, true, List.of(), "", ""), "1");
    Holds holds = new Holds(cluster, released -> {});
    // With no API server, a write throws.
    Writes writes =
        new Writes(
            new Context(cluster, null, null, null, false, () -> true, null, null, null), holds);
    Ledger ledger = new Ledger(cluster, writes);

    cluster.cover(Kind.RECORDS, new Coverage.Unknown("forbidden"));
    assertThat(ledger.admit(new Plan.Ownership(UID, Set.of(OF_MACHINE), false))).isTrue();

    ObjectId shard = Records.shardOf(UID);
    cluster.cover(Kind.RECORDS, Coverage.READ);
    cluster.put(
        new Records(
            new Meta(shard, "", Instant.EPOCH, false), Map.of(UID, Set.of(OF_MACHINE, OF_POLICY))),
        "2");
    ledger.flushAll(holds);
    assertThat(holds.isHeld(shard)).isFalse();
  }
}
