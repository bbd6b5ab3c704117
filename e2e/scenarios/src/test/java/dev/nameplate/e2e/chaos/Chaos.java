package dev.nameplate.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.e2e.objects.Parts;
import dev.nameplate.e2e.objects.Type;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.ControllerProcess;
import dev.nameplate.testbed.cloud.FakeCloud;
import dev.nameplate.testbed.cloud.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/** {@code make chaos}: a seeded series of faults under the workload. */
public final class Chaos {
  private static final List<String> WATCHED =
      List.of("nodes", "machines", "machinesets", "nodepolicies", "configmaps");

  /**
   * @param share how many of 200 faults are of this kind
   */
  private record Kind(String name, int share, Runnable inject) {}

  private final Trial trial;
  private final Random random;

  private Chaos(Trial trial, long seed) {
    this.trial = trial;
    this.random = new Random(seed);
  }

  public static void main(String[] arguments) {
    long seed = Trial.setting("SEED", new Random().nextInt(1_000_000));
    try (Trial trial = new Trial(seed, (int) Trial.setting("NODES", 500), Duration.ofMillis(40))) {
      new Chaos(trial, seed).run((int) Trial.setting("FAULTS", 200));
      trial.converge();
    } catch (RuntimeException | AssertionError failure) {
      failure.printStackTrace();
      System.out.println(
          "FAILED; repeat it with the same NODES and FAULTS, and: make chaos SEED=" + seed);
      System.exit(1);
    }
    System.out.println("Seed " + seed + " passed.");
    System.exit(0);
  }

  private void run(int faults) {
    List<Kind> deck = new ArrayList<>();
    Map<String, Integer> counts = new TreeMap<>();
    for (int fault = 1; fault <= faults; fault++) {
      if (deck.isEmpty()) {
        kinds().forEach(kind -> deck.addAll(Collections.nCopies(kind.share(), kind)));
        Collections.shuffle(deck, random);
      }
      Kind kind = deck.remove(0);
      System.out.println(fault + " " + kind.name());
      trial.leader();
      kind.inject().run();
      counts.merge(kind.name(), 1, Integer::sum);
      if (fault == Trial.setting("PLANT", 0)) {
        trial
            .api
            .item(
                Type.NODE,
                trial.api.list(Type.NODE).stream()
                    .filter(node -> node.toString().contains(Workload.RIVAL + "born"))
                    .findFirst()
                    .orElseThrow()
                    .at("/metadata/name")
                    .asText())
            .patch(Parts.label(Workload.RIVAL + "born", null));
      }
      Trial.pause(Duration.ofMillis(300 + random.nextInt(400)));
      trial.check();
    }
    trial.proxy.refuse(500, 0);
    trial.nova.heal();
    assertThat(trial.proxy.spoilt())
        .as("requests that were really spoilt")
        .isGreaterThanOrEqualTo(faults / 2);
    System.out.println(counts + "; the proxy spoilt " + trial.proxy.spoilt() + " requests");
  }

  private List<Kind> kinds() {
    FaultyProxy proxy = trial.proxy;
    return List.of(
        new Kind("leader killed", 5, () -> replaceLeader(ControllerProcess::kill)),
        new Kind("leader stopped", 4, () -> replaceLeader(ControllerProcess::terminate)),
        new Kind("leader paused past its lease", 3, this::pauseLeader),
        new Kind(
            "API server restarted",
            3,
            () -> restart(trial.cluster::stopApiServer, trial.cluster::startApiServer)),
        new Kind(
            "etcd restarted", 2, () -> restart(trial.cluster::stopEtcd, trial.cluster::startEtcd)),
        new Kind("CRD removed and restored", 3, this::removeCrd),
        new Kind("rights withdrawn", 5, this::withdrawRights),
        new Kind("watch cut", 25, () -> proxy.cutWatches(watched())),
        new Kind("watch expired", 20, () -> proxy.expireWatches(watched())),
        new Kind("409", 30, () -> proxy.refuse(409, 1 + random.nextInt(20))),
        new Kind("429", 25, () -> proxy.refuse(429, 1 + random.nextInt(10))),
        new Kind("500", 30, () -> proxy.refuse(500, 1 + random.nextInt(10))),
        new Kind("answers lost", 35, () -> proxy.loseAnswers(1 + random.nextInt(10))),
        new Kind(
            "cloud down",
            7,
            () -> trial.nova.fail(FakeCloud.Call.LIST, new Fault.Status(503), 0, 2)),
        new Kind(
            "cloud hangs", 3, () -> trial.nova.fail(FakeCloud.Call.LIST, new Fault.Hang(), 0, 1)));
  }

  private String watched() {
    return WATCHED.get(random.nextInt(WATCHED.size()));
  }

  private void replaceLeader(Consumer<ControllerProcess> end) {
    ControllerProcess leader = trial.leader();
    end.accept(leader);
    assertThat(leader.log()).doesNotContain("please report");
    trial.replicas.set(trial.replicas.indexOf(leader), trial.startReplica());
  }

  private void pauseLeader() {
    trial.leader().daemon().freezeDuring(() -> Trial.pause(Duration.ofSeconds(17)));
  }

  private void restart(Runnable stop, Runnable start) {
    stop.run();
    start.run();
    trial.cluster.waitReady();
  }

  private void removeCrd() {
    trial.cluster.kubectl("delete", "crd", "nodepolicies.nameplate.dev").orThrow();
    Chart.installCrds(trial.cluster);
  }

  /** A watch that is open keeps its rights, so one is cut. */
  private void withdrawRights() {
    String resource = watched();
    trial.cluster.kubectl("delete", "clusterrolebinding", Chart.RELEASE).orThrow();
    trial.proxy.cutWatches(resource);
    Trial.pause(Duration.ofSeconds(2));
    Chart.serviceAccountKubeconfig(trial.cluster);
  }
}
