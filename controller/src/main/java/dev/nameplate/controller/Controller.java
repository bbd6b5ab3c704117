package dev.nameplate.controller;

import dev.nameplate.cluster.api.ApiServer;
import dev.nameplate.cluster.api.Kubeconfig;
import dev.nameplate.cluster.api.Source;
import dev.nameplate.controller.reconcile.Context;
import dev.nameplate.controller.reconcile.Loop;
import dev.nameplate.controller.reconcile.Mailbox;
import dev.nameplate.controller.report.Events;
import dev.nameplate.controller.report.Metrics;
import dev.nameplate.controller.watch.Informer;
import dev.nameplate.controller.watch.Mirror;
import dev.nameplate.core.plan.DisruptionBudget;
import dev.nameplate.core.plan.PlanOptions;
import dev.nameplate.inventory.Cloud;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Failure;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Quarkus;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Wires the parts together, and starts and stops their threads. */
@Singleton
final class Controller {
  private static final Logger LOG = Logger.getLogger(Controller.class.getName());
  private static final Duration STOP_TIME = Duration.ofSeconds(8);

  private record Running(
      Loop loop, Thread loopThread, List<Thread> others, @Nullable Thread election) {}

  private final Settings settings;
  private final MeterRegistry registry;
  private volatile @Nullable Running running;

  Controller(Settings settings, MeterRegistry registry) {
    this.settings = settings;
    this.registry = registry;
  }

  /**
   * @throws Failure if a setting cannot be used
   */
  void start(Map<String, String> environment) {
    if (settings.disruption().nodes() < 1) {
      throw Failure.badInput(
          "nameplate.disruption.nodes must be at least 1; to allow no disruption, give no consent");
    }
    ApiServer server = Kubeconfig.open(null, null, environment);
    ApiServer management =
        settings
            .managementKubeconfig()
            .map(file -> Kubeconfig.open(file, null, environment))
            .orElse(server);
    Optional<Cloud> cloud =
        Cloud.configured(settings.cloudConfig(), settings.awsRegion(), environment);
    if (cloud.isEmpty()
        && (settings.initializeNodes() || settings.csr().instanceMetadata().isPresent())) {
      throw Failure.badInput(
          "nameplate.initialize-nodes and nameplate.csr.instance-metadata ask the cloud; set"
              + " nameplate.cloud-config or nameplate.aws-region too");
    }
    boolean observing = settings.mode() == Settings.Mode.OBSERVE;
    List<Source> sources = Sources.of(settings, server, management);
    Mailbox mailbox = new Mailbox();
    Mirror mirror = new Mirror(sources.stream().map(source -> source.resource().kind()).toList());
    Leadership leadership =
        new Leadership(
            server.client(),
            server.namespace(),
            environment.getOrDefault("HOSTNAME", "nameplate"),
            mailbox::wake);
    Metrics metrics = new Metrics(registry, () -> observing || leadership.isLeader());
    Events events =
        new Events(
            server,
            metrics,
            settings.managementKubeconfig().isPresent() ? Source.MANAGED : Set.of());
    Context context =
        new Context(
            mirror.cluster(),
            server,
            mailbox,
            options(observing),
            observing,
            leadership::isLeader,
            budget(),
            metrics,
            events);
    Loop loop = new Loop(mailbox, mirror, context, cloud.orElse(null));

    LOG.info(
        (observing ? "observing " : "reconciling ")
            + server.url()
            + ", with records in the namespace "
            + server.namespace());
    List<Thread> others = new ArrayList<>();
    for (Source source : sources) {
      others.add(
          thread(
              source.resource().toString(), new Informer(source, loop::tell, metrics::apiError)));
    }
    others.add(thread("events", events));
    running =
        new Running(
            loop, thread("loop", loop), others, observing ? null : thread("lease", leadership));
  }

  Optional<Loop> loop() {
    return Optional.ofNullable(running).map(Running::loop);
  }

  /** Lets the last writes end before the Lease is handed over. */
  void stop() throws InterruptedException {
    Running parts = running;
    if (parts == null) {
      return;
    }
    parts.loop().stop();
    parts.loopThread().join(STOP_TIME.toMillis());
    parts.others().forEach(Thread::interrupt);
    Thread election = parts.election();
    if (election != null) {
      election.interrupt();
      election.join(STOP_TIME.toMillis());
    }
  }

  private PlanOptions options(boolean observing) {
    return new PlanOptions(
        observing,
        false,
        settings.initializeNodes(),
        settings.csr().approve(),
        settings.csr().instanceMetadata().orElse(""));
  }

  private DisruptionBudget budget() {
    return new DisruptionBudget(
        settings.disruption().nodes(),
        settings.disruption().pause().orElse(DisruptionBudget.DEFAULT_PAUSE));
  }

  /** A controller that has lost a thread would look well and do nothing, so it ends. */
  private static Thread thread(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler(
        (failed, fault) -> {
          LOG.log(Level.SEVERE, "internal error; please report this", fault);
          Quarkus.asyncExit(ExitStatus.UNDECIDED.code());
        });
    thread.start();
    return thread;
  }
}
