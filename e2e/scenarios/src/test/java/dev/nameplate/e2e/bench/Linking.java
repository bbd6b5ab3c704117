package dev.nameplate.e2e.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.testbed.Command;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** Labelling and linking beside nodelink, and what the same process costs afterwards. */
final class Linking {
  private static final String FLOOR = "the floor";
  private static final String NODELINK = "nodelink";
  private static final Duration ROUND_TRIP = Duration.ofMillis(10);
  private static final int MOST_JOINERS = 200;

  private final Settings settings;
  private final Report report;

  Linking(Settings settings, Report report) {
    this.settings = settings;
    this.report = report;
  }

  /** Late joiners and heartbeats need a settled controller, so they follow each linking run. */
  void near() {
    int size = settings.nodes();
    Trials trials;
    try (Fleet fleet = Fleet.ofUnlinked(size)) {
      trials = trials(fleet, size, fleet.contenderKubeconfig(), true);
    }
    String nodes = Report.count(size) + " Nodes";
    String link = "Label and link " + nodes;
    report.compare(link, trials, Measure.TIME, FLOOR, 1.15);
    report.compare(link, trials, Measure.TIME, NODELINK, 0.6);
    report.compare(link, trials, Measure.LABELLED, NODELINK, 0.5);
    report.compare(link, trials, Measure.PEAK, NODELINK, 0.5);
    report.compare(link, trials, Measure.CPU, NODELINK, 0.5);
    String joiner = "A late joiner among " + nodes;
    report.compare(joiner, trials, Measure.JOINER_MEDIAN, NODELINK, 1);
    report.compare(joiner, trials, Measure.JOINER_P99, NODELINK, 1);
    String heartbeats = "A heartbeat from each of " + nodes;
    report.none(heartbeats, trials, Measure.HEARTBEAT_WRITES, NODELINK);
    report.compare(heartbeats, trials, Measure.HEARTBEAT_CPU, NODELINK, 0.5);
  }

  void far() {
    int size = settings.nodes() / 5;
    Trials trials;
    try (Fleet fleet = Fleet.ofUnlinked(size);
        SlowLink slow = new SlowLink(fleet.cluster().server(), ROUND_TRIP)) {
      trials = trials(fleet, size, slow.reroute(fleet.contenderKubeconfig()), false);
    }
    String work = "Label and link " + Report.count(size) + " Nodes, 10 ms round trip";
    report.compare(work, trials, Measure.TIME, FLOOR, 1.4);
    report.compare(work, trials, Measure.TIME, NODELINK, 0.2);
  }

  private Trials trials(Fleet fleet, int size, Path kubeconfig, boolean goOn) {
    Api floor = new Api(kubeconfig);
    Trials trials =
        Trials.ofOurs(() -> run(fleet, size, goOn, () -> Contender.nameplate(kubeconfig, Map.of())))
            .add(
                FLOOR,
                () ->
                    run(fleet, size, false, () -> Contender.floor(() -> fleet.link(floor, size))));
    settings
        .nodelink()
        .map(
            binary ->
                Command.of(binary, "-namespace=" + Workload.NAMESPACE, "-leader-elect=false")
                    .environment(Map.of("KUBECONFIG", kubeconfig.toString())))
        .ifPresent(
            nodelink ->
                trials.add(NODELINK, () -> run(fleet, size, goOn, () -> Contender.peer(nodelink))));
    return trials.warmUpWith(FLOOR).repeat(settings.runs());
  }

  private static Map<Measure, Double> run(
      Fleet fleet, int size, boolean goOn, Supplier<Contender> start) {
    fleet.reset();
    try (Arrivals labelled = Arrivals.ofLabel(fleet.api(), Workload.ROLE);
        Arrivals linked = new Arrivals(fleet.api(), Workload.MACHINES, Api.WHOLE, "\"nodeRef\":{");
        Contender contender = start.get()) {
      double untilLabelled = contender.secondsUntil(labelled, size);
      Map<Measure, Double> figures =
          contender.after(Math.max(untilLabelled, contender.secondsUntil(linked, size)));
      figures.put(Measure.LABELLED, untilLabelled);
      if (goOn) {
        figures.putAll(heartbeats(fleet, size, contender));
        figures.putAll(joiners(fleet, size, contender, labelled));
      }
      return figures;
    }
  }

  private static Map<Measure, Double> heartbeats(Fleet fleet, int size, Contender contender) {
    IntSupplier writes =
        () ->
            fleet.cluster().writesBy(Fleet.CONTENDER).stream()
                .filter(write -> !write.resource().equals("leases"))
                .toList()
                .size();
    int writesBefore = writes.getAsInt();
    double cpuBefore = contender.usage().settled().cpu();
    String heartbeat = Workload.heartbeat(Instant.now().plusSeconds(1));
    Api.each(
        size,
        i ->
            fleet
                .api()
                .strategicPatch(Workload.NODES + "/" + Workload.name(i) + "/status", heartbeat));
    return Map.of(
        Measure.HEARTBEAT_CPU,
        contender.usage().settled().cpu() - cpuBefore,
        Measure.HEARTBEAT_WRITES,
        (double) (writes.getAsInt() - writesBefore));
  }

  /** One at a time, from sending the Node until a watch shows its label. */
  private static Map<Measure, Double> joiners(
      Fleet fleet, int size, Contender contender, Arrivals labelled) {
    int count = Math.min(MOST_JOINERS, size / 5);
    Api.each(count, i -> fleet.addMachine(size + i));
    contender.usage().settled();
    List<Double> waits = new ArrayList<>();
    for (int i = size; i < size + count; i++) {
      ObjectNode node = Workload.node(i);
      long sent = System.nanoTime();
      fleet.addNode(i, node);
      waits.add(Measure.seconds(sent, labelled.last(i + 1, contender::endOfLog)));
    }
    return Map.of(
        Measure.JOINER_MEDIAN, Trials.percentile(waits, 50),
        Measure.JOINER_P99, Trials.percentile(waits, 99));
  }
}
