package dev.nameplate.core.plan;

import static dev.nameplate.core.Sketch.NOW;
import static dev.nameplate.core.Sketch.ROLE;
import static dev.nameplate.core.Sketch.named;
import static dev.nameplate.core.Sketch.selecting;
import static dev.nameplate.core.Sketch.uuid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.Sketch;
import dev.nameplate.core.World;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Pool;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.keys.Keys;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class BrakesTest {
  private static final Pool INFRA =
      new Pool(named("infra").meta(Kind.POOL, ""), selecting(ROLE, ""));

  private static Sketch machine() {
    return named("n").server("n").label(ROLE, "").label("tier", "gold").taint("evict", "NoExecute");
  }

  private static Set<String> keysOf(Sketch node, ClusterObject... others) {
    return new World(others)
        .put(node.node()).settle().node("n").keys().entries().keySet().stream()
            .filter(key -> key.type() != Key.Type.ANNOTATION)
            .map(Key::name)
            .collect(Collectors.toSet());
  }

  @Test
  void onlyTheDisruptiveKeysWaitHoweverYoungAReadyNodeIs() {
    assertThat(
            keysOf(named("n").server("n").aged(Duration.ofSeconds(5)), machine().machine(), INFRA))
        .containsExactly("tier");
  }

  @Test
  void aNodeIsJoiningForTenMinutes() {
    assertThat(
            keysOf(
                named("n").server("n").notReady().aged(Duration.ofMinutes(9)),
                machine().machine(),
                INFRA))
        .hasSize(3);
    assertThat(
            keysOf(
                named("n").server("n").notReady().aged(Duration.ofMinutes(10)),
                machine().machine(),
                INFRA))
        .containsExactly("tier");
  }

  @Test
  void withoutPoolsARoleMovesNothing() {
    assertThat(keysOf(named("n").server("n"), machine().machine()))
        .containsExactlyInAnyOrder("tier", ROLE);
  }

  @Test
  void consentLetsEverythingGo() {
    assertThat(keysOf(named("n").server("n"), machine().consenting().machine(), INFRA)).hasSize(3);
  }

  @Test
  void anIdThatWouldHaveNodelinkDisruptWaitsToo() {
    World world = new World(named("n").hardware(uuid("n")).node(), machine().machine()).settle();

    assertThat(world.node("n").providerId()).isNull();
    assertThat(world.put(machine().consenting().machine()).settle().node("n").providerId())
        .isNotNull();
  }

  @Test
  void aTurnLastsUntilTheNodeIsWellAgain() {
    World world = new World(named("a").node(), named("b").node());
    DisruptionBudget budget = new DisruptionBudget(1, Duration.ofSeconds(10));
    assertThat(budget.admit(world.node("a"), world.cluster, NOW)).isTrue();
    assertThat(budget.admit(world.node("b"), world.cluster, NOW.plusSeconds(9))).isFalse();

    world.put(named("a").notReady().node());
    assertThat(budget.admit(world.node("b"), world.cluster, NOW.plusSeconds(600))).isFalse();
    world.put(named("a").node());
    assertThat(budget.admit(world.node("b"), world.cluster, NOW.plusSeconds(601))).isTrue();
  }

  @Test
  void aTaintThatIsHardenedKeepsItsOldEffectUntilTheNewOneMayGo() {
    World world =
        new World(named("n").node(), named("p").taint("own", "NoSchedule").policyFor("n")).settle();
    Sketch hardened = named("p").taint("own", "NoExecute");

    assertThat(world.put(hardened.policyFor("n")).settle().node("n").keys().taints())
        .extracting(Keys.ListedTaint::effect)
        .containsExactly("NoSchedule");
    assertThat(world.put(hardened.consenting().policyFor("n")).settle().node("n").keys().taints())
        .extracting(Keys.ListedTaint::effect)
        .containsExactly("NoExecute");
  }

  @Test
  void theConsentOfAnyPolicyThatWantsTheKeyIsEnough() {
    assertThat(
            keysOf(
                named("n"),
                named("a").label(ROLE, "").policyFor("n"),
                named("b").label(ROLE, "").consenting().policyFor("n"),
                INFRA))
        .containsExactly(ROLE);
  }

  @Test
  void consentReleasesTheIdOfANodeThatIsNotAnchoredInItsTurn() {
    Sketch machine = named("m").server("n").label(ROLE, "");
    World world = new World(named("n").hardware(uuid("n")).node(), machine.machine(), INFRA);
    assertThat(world.settle().node("n").providerId()).isNull();

    world.put(machine.consenting().machine());
    Plan early =
        new Planner(world.cluster, NOW, PlanOptions.PREVIEW).plan(ObjectId.node("n"), false);
    assertThat(early.changes()).isEmpty();
    assertThat(early.disruption()).isEqualTo(Plan.Disruption.WAITS_FOR_TURN);
    assertThat(world.settle().node("n").providerId()).isNotNull();
    assertThat(world.node("n").keys().labels()).doesNotContainKey(ROLE);
  }
}
