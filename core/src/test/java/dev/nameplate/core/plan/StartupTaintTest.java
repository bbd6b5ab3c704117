package dev.nameplate.core.plan;

import static dev.nameplate.core.Sketch.ROLE;
import static dev.nameplate.core.Sketch.named;
import static dev.nameplate.core.Sketch.uuid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.Sketch;
import dev.nameplate.core.World;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.Taint;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StartupTaintTest {
  @Test
  void itWaitsForTheRoleThatClusterApiBrings() {
    Machine machine =
        new Machine(
            named("n").meta(Kind.CAPI_MACHINE, "ns"),
            Map.of(ROLE, "", "filtered", "1"),
            ProviderId.openStack("", uuid("n")),
            Keys.NONE,
            null,
            List.of(),
            "Provisioned",
            false,
            false,
            null,
            null,
            null,
            "",
            "prod");
    Sketch node = named("n").hardware(uuid("n")).taint(Taint.STARTUP.key(), "NoSchedule");
    World world = new World(machine, node.node()).settle();
    assertThat(world.node("n").providerId()).isEqualTo(machine.providerId());
    assertThat(world.node("n").has(Taint.STARTUP)).isTrue();

    world.put(node.server("n").label(ROLE, "").node()).settle();
    assertThat(world.node("n").has(Taint.STARTUP)).isFalse();
  }
}
