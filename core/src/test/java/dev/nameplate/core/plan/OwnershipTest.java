package dev.nameplate.core.plan;

import static dev.nameplate.core.Sketch.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.World;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.CarriedTemplate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OwnershipTest {
  private final World world =
      new World(
              named("n").server("n").label("theirs", "1").node(),
              named("n").server("n").label("tier", "gold").machine(),
              named("p").label("pool", "a").policyFor("n"))
          .settle();

  private Map<String, String> labels() {
    return world.settle().node("n").keys().labels();
  }

  @Test
  void onlyWhatWasDeclaredGoes() {
    world.put(named("n").server("n").heldBy("n").machine()).cluster.remove(ObjectId.policy("p"));

    assertThat(labels()).isEqualTo(Map.of("theirs", "1"));
  }

  @Test
  void aKeyThatSomeoneHasChangedSinceIsTheirs() {
    world
        .put(named("n").server("n").label("pool", "mine").node())
        .cluster
        .remove(ObjectId.policy("p"));

    assertThat(labels()).containsEntry("pool", "mine");
  }

  @Test
  void lostEvidenceFreezesKeys() {
    world.cluster.remove(named("n").machine().id());
    world.cluster.remove(ObjectId.policy("p"));
    world.cluster.cover(Kind.POLICY, new Coverage.Unknown("forbidden"));

    assertThat(labels()).containsKeys("tier", "pool");
  }

  @Test
  void theMachineBeatsAPolicy() {
    world.put(named("q").label("tier", "tin").policyFor("*"));

    assertThat(labels()).containsEntry("tier", "gold");
    assertThat(world.codes()).containsExactly("policy-conflict");
  }

  @Test
  void aPolicysKeyIsRecordedBeforeItIsWritten() {
    world.put(named("q").label("more", "1").policyFor("*"));

    assertThat(world.plans())
        .filteredOn(plan -> !plan.changes().isEmpty())
        .singleElement()
        .matches(plan -> plan.ownership().recordFirst());
  }

  @Test
  void anIllegalKeyCostsOnlyItself() {
    world.put(named("n").server("n").heldBy("n").label("bad", "a b").label("good", "1").machine());

    assertThat(labels()).containsKey("good").doesNotContainKey("bad");
    assertThat(world.codes()).containsExactly("key-invalid");
  }

  @Test
  void anEditThatIsOvertakenByAnotherIsStillFinished() {
    CarriedTemplate baseline = CarriedTemplate.of(named("s").label("tier", "gold").set(null));
    CarriedTemplate unfinished =
        CarriedTemplate.of(named("s").label("tier", "silver").set(baseline));
    world.put(
        named("n").server("n").inSet("s").label("tier", "gold").machine(),
        named("s").label("tier", "bronze").set(unfinished));

    assertThat(labels()).containsEntry("tier", "bronze");
  }

  @Test
  void anEditIsRememberedWhileTheMachineApiSeemsGone() {
    CarriedTemplate baseline = CarriedTemplate.of(named("s").label("tier", "gold").set(null));
    world.cluster.remove(named("n").machine().id());
    world.cluster.cover(Kind.MACHINE, Coverage.NOT_INSTALLED);
    world.put(named("s").label("tier", "silver").set(baseline)).settle();

    world.cluster.cover(Kind.MACHINE, Coverage.READ);
    world.put(named("n").server("n").inSet("s").label("tier", "gold").machine());

    assertThat(labels()).containsEntry("tier", "silver");
  }

  @Test
  void aMachinesOwnValueOutlivesATemplateEdit() {
    CarriedTemplate baseline = CarriedTemplate.of(named("s").label("tier", "tin").set(null));
    world.put(
        named("n").server("n").inSet("s").label("tier", "gold").machine(),
        named("s").label("tier", "bronze").set(baseline));

    assertThat(labels()).containsEntry("tier", "gold");
  }

  @Test
  void aTypoInATemplateIsReportedAndItsCorrectionIsCarried() {
    MachineSet before = named("s").label("tier", "gold").set(null);
    world.put(
        named("n").server("n").inSet("s").label("tier", "gold").machine(),
        named("s").label("tier", "sil ver").set(CarriedTemplate.of(before)));
    assertThat(labels()).containsEntry("tier", "gold");
    List<String> meanwhile = world.codes();

    CarriedTemplate stored =
        world.cluster.find(before.id(), MachineSet.class).orElseThrow().carried();
    world.put(named("s").label("tier", "silver").set(stored));
    assertThat(labels()).containsEntry("tier", "silver");
    assertThat(meanwhile).containsExactly("key-invalid");
  }
}
