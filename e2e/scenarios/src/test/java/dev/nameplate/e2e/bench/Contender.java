package dev.nameplate.e2e.bench;

import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Daemon;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Scratch;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** A controller under measurement, or a floor, which has no process. Closing it kills it. */
record Contender(long startNanos, Optional<Daemon> process) implements AutoCloseable {
  static Contender nameplate(Path kubeconfig, Map<String, String> settings) {
    return new Contender(
        System.nanoTime(), Optional.of(Programs.controller(kubeconfig, settings).daemon()));
  }

  static Contender peer(Command command) {
    Path log = Scratch.folder("peer").resolve("log");
    return new Contender(System.nanoTime(), Optional.of(command.start(log)));
  }

  /** Returns when the writes are done. */
  static Contender floor(Runnable writes) {
    Contender floor = new Contender(System.nanoTime(), Optional.empty());
    writes.run();
    return floor;
  }

  /** From its start until so many objects had arrived. */
  double secondsUntil(Arrivals arrivals, int count) {
    return Measure.seconds(startNanos, arrivals.last(count, this::endOfLog));
  }

  Map<Measure, Double> after(double seconds) {
    return process.isPresent()
        ? usage().after(seconds)
        : new EnumMap<>(Map.of(Measure.TIME, seconds));
  }

  Usage usage() {
    return new Usage(process.orElseThrow().pid());
  }

  String endOfLog() {
    String log = process.map(Daemon::log).orElse("");
    return log.substring(Math.max(0, log.length() - 4000));
  }

  @Override
  public void close() {
    process.ifPresent(Daemon::kill);
  }
}
