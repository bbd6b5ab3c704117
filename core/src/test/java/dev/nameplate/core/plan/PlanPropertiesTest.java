package dev.nameplate.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.Sketch;
import dev.nameplate.core.World;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 300, shrinking = ShrinkingMode.OFF)
class PlanPropertiesTest {
  private static World after(List<History.Event> events) {
    World world = new World();
    events.forEach(event -> event.applyTo(world.cluster));
    return world;
  }

  @Property(seed = "1")
  void thePlanDoesNotDependOnTheOrderOfEvents(@ForAll long seed) {
    History history = new History(seed);
    List<History.Event> events = history.events(40);

    assertThat(after(history.reordered(events)).plans()).isEqualTo(after(events).plans());
  }

  @Property(seed = "2")
  void planningOnlyWhatAnEventTouchesMissesNothing(@ForAll long seed) {
    World world = new World();
    Map<ObjectId, Plan> known = new HashMap<>();
    for (History.Event event : new History(seed).events(30)) {
      event.applyTo(world.cluster);
      Planner planner = new Planner(world.cluster, Sketch.NOW, PlanOptions.PREVIEW);
      world.cluster.drainAffected().forEach(id -> known.put(id, planner.plan(id, true)));

      // The controller plans a MachineSet with open edits on every tick.
      planner.planAll().stream()
          .filter(plan -> plan.subject().kind() != Kind.MACHINE_SET)
          .forEach(
              plan -> assertThat(known.get(plan.subject())).as("after %s", event).isEqualTo(plan));
    }
  }

  @Property(seed = "3")
  void aPlanThatWasAppliedLeavesNothingToDoForItsObject(@ForAll long seed) {
    World world = after(new History(seed).events(30));
    for (Plan first : world.plans()) {
      Plan plan =
          new Planner(world.cluster, Sketch.NOW, PlanOptions.PREVIEW).plan(first.subject(), true);
      world.apply(plan);

      assertThat(
              new Planner(world.cluster, Sketch.NOW, PlanOptions.PREVIEW)
                  .plan(plan.subject(), true)
                  .changes())
          .as("after %s", plan)
          .isEmpty();
    }
    assertThat(world.settle().changes()).isEmpty();
  }

  @Property(seed = "4")
  void noHistoryCostsAForeignKeyOrGivesOneIdToTwoNodes(@ForAll long seed) {
    World world = new World();
    for (History.Event event : new History(seed).events(25)) {
      event.applyTo(world.cluster);
      List<Node> before = world.cluster.all(Kind.NODE, Node.class);
      world.settle();
      for (Node old : before) {
        Node node = world.node(old.name());
        assertThat(node.keys().labels()).containsEntry("foreign", "kept");
        assertThat(node.keys().taints()).anyMatch(taint -> taint.key().equals("foreign"));
        if (old.providerId() == null && node.providerId() != null) {
          assertThat(world.cluster.nodesWith(node.providerId())).containsExactly(node.id());
        }
      }
    }
  }
}
