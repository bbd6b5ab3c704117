package dev.nameplate.e2e.chaos;

import static dev.nameplate.e2e.objects.Parts.INFRA;
import static dev.nameplate.e2e.objects.Parts.label;
import static dev.nameplate.e2e.objects.Parts.onOpenStack;
import static dev.nameplate.e2e.objects.Parts.taint;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.e2e.objects.Api;
import dev.nameplate.testbed.TestCluster;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A checker that cannot fail would prove nothing. */
class CheckerTest {
  private static List<String> violations(String name, String... laterParts) {
    Checker checker = new Checker();
    String identity = "metadata: {uid: u, name: " + name + "}";
    checker.node(
        Api.merged(
            identity, taint(Workload.RIVAL + "1", "", "NoSchedule").replace(", value: ''", "")));
    checker.node(
        Api.merged(
            Stream.concat(Stream.of(identity), Stream.of(laterParts)).toArray(String[]::new)));
    return checker.violations();
  }

  @Test
  void itCatchesEachPlantedViolation() {
    String kept = "spec: {taints: [{key: " + Workload.RIVAL + "1, effect: NoSchedule}]}";

    assertThat(violations("n", kept, onOpenStack("n"))).isEmpty();
    assertThat(violations("n")).singleElement().asString().contains("lost a foreign key");
    assertThat(violations("n", kept, onOpenStack("m")))
        .singleElement()
        .asString()
        .contains("wrong providerID");
    assertThat(violations("n", kept, label(Workload.CLAIMED_ROLE, "")))
        .singleElement()
        .asString()
        .contains("won a role");
    assertThat(violations(Workload.IMPOSTOR + "1", kept, label(INFRA, "")))
        .singleElement()
        .asString()
        .contains("won a role");
    assertThat(violations("n", kept, label(Workload.POOL_ROLE, "")))
        .singleElement()
        .asString()
        .contains("without consent");
  }

  @Test
  void itCatchesADeletionAndATakeOver() {
    Checker checker = new Checker();
    checker.requests(List.of(new TestCluster.Write("delete", "nodes", "/api/v1/nodes/n")));
    checker.machine(Api.merged("metadata: {name: m}", "status: {nodeRef: {name: other}}"));

    assertThat(checker.violations()).hasSize(2);
  }
}
