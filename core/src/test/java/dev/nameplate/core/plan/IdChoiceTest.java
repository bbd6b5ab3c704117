package dev.nameplate.core.plan;

import static dev.nameplate.core.Sketch.named;
import static dev.nameplate.core.Sketch.uuid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.World;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.node.ProviderId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IdChoiceTest {
  @Test
  void aK3sNodeGetsNoCloudIdBeforeItsAgentHasAnnotatedIt() {
    Node server =
        new Node(
            named("server").meta(Kind.NODE, ""),
            new ProviderId("k3s://server"),
            new Keys(Map.of(), Map.of("k3s.io/hostname", "server"), List.of()),
            true,
            List.of(),
            "",
            "");
    World world =
        new World(
            server,
            named("w").instance("w"),
            named("w")
                .hardware(uuid("w"))
                .taint("node.cloudprovider.kubernetes.io/uninitialized", "NoSchedule")
                .node());
    assertThat(world.settle().node("w").providerId()).isNull();

    world.cluster.drainAffected();
    world.cluster.remove(server.id());
    assertThat(world.cluster.drainAffected()).contains(ObjectId.node("w"));
    assertThat(world.settle().node("w").providerId()).isNotNull();
  }
}
