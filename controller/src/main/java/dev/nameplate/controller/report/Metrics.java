package dev.nameplate.controller.report;

import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.api.ApiError;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.finding.FindingCode;
import dev.nameplate.core.finding.Severity;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** What the controller shows at {@code /q/metrics}. */
public final class Metrics {
  record Sort(FindingCode code, Severity severity) {}

  private final MeterRegistry registry;
  private final Timer reconcile;
  private final AtomicInteger queueDepth = new AtomicInteger();
  private final AtomicInteger waitingForTurn = new AtomicInteger();
  private final Map<Sort, AtomicInteger> findings = new HashMap<>();
  private final Map<Kind, AtomicInteger> notChecked = new EnumMap<>(Kind.class);

  public Metrics(MeterRegistry registry, BooleanSupplier leading) {
    this.registry = registry;
    this.reconcile =
        Timer.builder("nameplate.reconcile")
            .description("Time to plan one object")
            .serviceLevelObjectives(
                Duration.ofNanos(100_000),
                Duration.ofMillis(1),
                Duration.ofMillis(10),
                Duration.ofMillis(100))
            .register(registry);
    Gauge.builder("nameplate.leader", () -> leading.getAsBoolean() ? 1 : 0)
        .description("Whether this replica is the one that writes")
        .register(registry);
    Gauge.builder("nameplate.queue.depth", queueDepth::get)
        .description("Objects that wait to be planned")
        .register(registry);
    Gauge.builder("nameplate.waiting.for.turn", waitingForTurn::get)
        .description("Nodes that wait for a consented disruption")
        .register(registry);
    // A native binary's jvm_memory_max_bytes is -1.
    Gauge.builder("nameplate.heap.limit.bytes", Runtime.getRuntime()::maxMemory)
        .description("The most that the heap may grow to")
        .register(registry);
    registry.counter("nameplate.api.errors", "code", "500");
    for (Kind kind : Kind.values()) {
      String resource = kind == Kind.INSTANCE ? "instances" : Resource.of(kind).toString();
      notChecked.put(kind, gauge("nameplate.not.checked", Tags.of("resource", resource)));
    }
  }

  /** From any thread. */
  public void apiError(ApiError error) {
    registry
        .counter(
            "nameplate.api.errors",
            "code",
            error.code() == ApiError.UNREACHABLE ? "unreachable" : Integer.toString(error.code()))
        .increment();
  }

  public void reconciled(long nanoseconds) {
    reconcile.record(nanoseconds, TimeUnit.NANOSECONDS);
  }

  public void queue(int depth, int waiting) {
    queueDepth.set(depth);
    waitingForTurn.set(waiting);
  }

  public void coverage(Cluster cluster) {
    notChecked.forEach((kind, gauge) -> gauge.set(cluster.isUnknown(kind) ? 1 : 0));
  }

  public void noFindings() {
    findings(Map.of());
  }

  /** A sort that was once there stays, at zero, so that its alert can resolve. */
  void findings(Map<Sort, Integer> counts) {
    for (Sort sort : counts.keySet()) {
      findings.computeIfAbsent(
          sort,
          unused ->
              gauge(
                  "nameplate.findings",
                  Tags.of("code", sort.code().id(), "severity", sort.severity().id())));
    }
    findings.forEach((sort, gauge) -> gauge.set(counts.getOrDefault(sort, 0)));
  }

  private AtomicInteger gauge(String name, Tags tags) {
    AtomicInteger value = new AtomicInteger();
    Gauge.builder(name, value::get).tags(tags).register(registry);
    return value;
  }
}
