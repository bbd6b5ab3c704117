package dev.nameplate.e2e.bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Contenders' results for one piece of work. They take turns, so that drift hits all alike. */
final class Trials {
  static final String OURS = "Nameplate";

  /** One run. It fails unless the work was really done. */
  interface Run {
    Map<Measure, Double> measure();
  }

  private final Map<String, Run> contenders = new LinkedHashMap<>();
  private final Map<String, List<Map<Measure, Double>>> results = new HashMap<>();

  static Trials ofOurs(Run run) {
    return new Trials().add(OURS, run);
  }

  Trials add(String contender, Run run) {
    contenders.put(contender, run);
    return this;
  }

  /** One unmeasured run each, which fills the page cache and kubectl's discovery cache. */
  Trials warmUp() {
    contenders.values().forEach(Run::measure);
    return this;
  }

  /** For runs too long to repeat idly. Whoever goes first would meet a cold harness and machine. */
  Trials warmUpWith(String contender) {
    contenders.get(contender).measure();
    return this;
  }

  Trials repeat(int runs) {
    for (int round = 0; round < runs; round++) {
      contenders.forEach(
          (name, run) ->
              results.computeIfAbsent(name, any -> new ArrayList<>()).add(run.measure()));
    }
    return this;
  }

  boolean has(String contender) {
    return results.containsKey(contender);
  }

  /** In the order of the rounds. */
  List<Double> values(String contender, Measure measure) {
    return results.get(contender).stream().map(result -> result.get(measure)).toList();
  }

  double median(String contender, Measure measure) {
    return percentile(values(contender, measure), 50);
  }

  /** Ours over the peer's, a round at a time. */
  List<Double> ratios(String peer, Measure measure) {
    List<Double> ours = values(OURS, measure);
    List<Double> theirs = values(peer, measure);
    return IntStream.range(0, ours.size()).mapToObj(i -> ours.get(i) / theirs.get(i)).toList();
  }

  /** By nearest rank. */
  static double percentile(List<Double> values, int percent) {
    return values.stream().sorted().toList().get((percent * values.size() + 99) / 100 - 1);
  }
}
