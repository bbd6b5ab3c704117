package dev.nameplate.core.plan;

import static dev.nameplate.core.Sketch.ROLE;
import static dev.nameplate.core.Sketch.named;
import static dev.nameplate.core.Sketch.selecting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.Sketch;
import dev.nameplate.core.World;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.cluster.Selector;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyEditsTest {
  private static final Policy.Match ANY_MACHINE =
      new Policy.Match(List.of(), new Selector(List.of()), Map.of(), null);
  private static final Policy.Match BY_CLAIM =
      new Policy.Match(List.of(), null, Map.of(), selecting("claim", "1"));

  private final World world =
      new World(named("n").label("claim", "1").node(), role("p").policyFor("n")).settle();

  private static Sketch role(String name) {
    return named(name).label(ROLE, "");
  }

  private boolean hasRole() {
    return world.settle().node("n").keys().labels().containsKey(ROLE);
  }

  private static Policy.Definition crd(String uid) {
    return new Policy.Definition(new Meta(Policy.Definition.ID, uid, Instant.EPOCH, false));
  }

  @ParameterizedTest
  @CsvSource({"crd, false", "another, true"})
  void aPolicyThatGoesWhileTheCrdIsUnreadableIsWithdrawnOnlyIfThatStayed(String uid, boolean kept) {
    world.cluster.remove(Policy.Definition.ID);
    world.settle().cluster.remove(ObjectId.policy("p"));
    assertThat(hasRole()).isTrue();

    world.put(crd(uid));
    assertThat(hasRole()).isEqualTo(kept);
  }

  @Test
  void theLoserOfAConflictDoesNotWinItByOutlastingTheOtherAsTheirCrdGoes() {
    world.put(named("q").label(ROLE, "other").policyFor("n")).settle();
    world.put(new Policy.Definition(new Meta(Policy.Definition.ID, "crd", Instant.EPOCH, true)));
    world.cluster.remove(ObjectId.policy("p"));

    assertThat(world.settle().node("n").keys().labels()).containsEntry(ROLE, "");
  }

  @Test
  void aPolicyWhoseCrdWasNeverReadMayHaveGoneWithIt() {
    world.cluster.remove(Policy.Definition.ID);
    world
        .put(named("q").label("blind", "1").policyFor("n"))
        .settle()
        .cluster
        .remove(ObjectId.policy("q"));

    assertThat(world.put(crd("crd")).settle().node("n").keys().labels()).containsKey("blind");
  }

  @Test
  void aClaimDoesNotKeepARoleThatWasWithdrawn() {
    world.put(role("q").policy(BY_CLAIM)).cluster.remove(ObjectId.policy("p"));
    assertThat(hasRole()).isFalse();
  }

  @Test
  void aRoleThatNowRestsOnAClaimStaysAndIsReported() {
    world.put(role("p").policy(BY_CLAIM));
    assertThat(hasRole()).isTrue();
    assertThat(world.codes()).containsExactly("key-stale");
  }

  @Test
  void aPolicyForMachinesKeepsNothingOnANodeThatHasNone() {
    world.put(role("q").policy(ANY_MACHINE)).cluster.remove(ObjectId.policy("p"));
    world.cluster.cover(Kind.MACHINE, new Coverage.Unknown("forbidden"));
    assertThat(hasRole()).isTrue();

    world.cluster.cover(Kind.MACHINE, Coverage.READ);
    assertThat(hasRole()).isFalse();
  }

  @Test
  void narrowingAPolicyToMachinesLeavesANodeThatHasNone() {
    world.put(role("p").policy(ANY_MACHINE));
    world.cluster.cover(Kind.MACHINE, new Coverage.Unknown("forbidden"));
    assertThat(hasRole()).isTrue();

    world.cluster.cover(Kind.MACHINE, Coverage.READ);
    assertThat(hasRole()).isFalse();
  }

  @Test
  void aKeyOutlivesItsMachineUntilItIsTakenOutOfThePolicy() {
    Machine machine = named("n").declaring("n").machine();
    world.put(machine, role("p").policy(ANY_MACHINE)).settle().cluster.remove(machine.id());
    assertThat(hasRole()).isTrue();

    world.put(named("p").policy(ANY_MACHINE));
    assertThat(hasRole()).isFalse();
  }

  @Test
  void aPolicyMayGiveWhatAnUnprovenMachineDeclaresAndSaysWhereItDiffers() {
    world.put(
        named("n").label("same", "1").label("other", "1").machine(),
        named("q").label("same", "1").label("other", "2").policyFor("n"));
    assertThat(world.settle().node("n").keys().labels())
        .containsKey("same")
        .doesNotContainKey("other");
    assertThat(world.codes()).containsOnlyOnce("policy-conflict");

    // nodelink might put it back.
    world.cluster.remove(ObjectId.policy("q"));
    assertThat(world.settle().node("n").keys().labels()).containsKey("same");
  }
}
