package dev.nameplate.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nameplate.e2e.objects.Api;
import dev.nameplate.e2e.objects.Type;
import dev.nameplate.e2e.objects.Waiting;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.ControllerProcess;
import dev.nameplate.testbed.MachineApis;
import dev.nameplate.testbed.ProcessCluster;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** A cluster under the workload, with two controllers behind the proxy and the checker watching. */
final class Trial implements AutoCloseable {
  final ProcessCluster cluster = ProcessCluster.start();
  final FaultyProxy proxy = new FaultyProxy(cluster);
  final FakeOpenStack nova = new FakeOpenStack();
  final List<ControllerProcess> replicas = new ArrayList<>();
  final Checker checker = new Checker();
  final Api api = Api.of(cluster);

  private final List<SharedIndexInformer<?>> watches = new ArrayList<>();
  private final Workload workload;
  private final Path kubeconfig;
  private final AtomicBoolean working = new AtomicBoolean(true);
  private final CompletableFuture<Void> work;

  Trial(long seed, int nodes, Duration stepPause) {
    MachineApis.install(
        cluster, MachineApis.OPENSHIFT, MachineApis.MACHINE_CONFIG, MachineApis.METAL3);
    Chart.installCrds(cluster);
    kubeconfig = Chart.serviceAccountKubeconfig(cluster);
    Scratch.write(kubeconfig, Scratch.read(kubeconfig).replace(cluster.server(), proxy.url()));
    workload = new Workload(api, nova, seed);
    workload.populate(nodes);
    watch("v1", "Node", checker::node);
    watch(MachineApis.OPENSHIFT.apiVersion(), "Machine", checker::machine);
    replicas.addAll(List.of(startReplica(), startReplica()));
    // The first template that a controller sees is its baseline.
    Waiting.eventually(
        () ->
            assertThat(api.list(Type.MACHINE_SET))
                .allMatch(
                    set ->
                        set.path("metadata").has("annotations")
                            && set.toString().contains("carried-template")));
    work =
        CompletableFuture.runAsync(
            () -> {
              while (working.get()) {
                workload.step();
                pause(stepPause);
              }
            },
            task -> new Thread(task, "workload").start());
  }

  static long setting(String variable, long usual) {
    String value = System.getenv().getOrDefault(variable, "");
    return value.isEmpty() ? usual : Long.parseLong(value);
  }

  static void pause(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  ControllerProcess startReplica() {
    return Programs.controller(
        kubeconfig,
        Map.of(
            "NAMEPLATE_CLOUD_CONFIG",
            nova.cloudConf().toString(),
            "NAMEPLATE_DISRUPTION_PAUSE",
            "200ms",
            "NAMEPLATE_DISRUPTION_NODES",
            "10"));
  }

  /** Waits until one is at work. */
  ControllerProcess leader() {
    AtomicReference<ControllerProcess> found = new AtomicReference<>();
    Waiting.eventually(
        () -> {
          replicas.stream()
              .filter(
                  replica -> replica.isReady() && replica.metrics().contains("nameplate_leader 1"))
              .forEach(found::set);
          assertThat(found.get()).as("a leader").isNotNull();
        });
    return found.get();
  }

  /** Fails if a promise has been broken, or a part of the trial has died. */
  void check() {
    assertThat(checker.violations()).as("violations").isEmpty();
    work.getNow(null);
    replicas.forEach(
        replica ->
            assertThat(replica.isAlive())
                .as(() -> "a controller ended: " + replica.log())
                .isTrue());
  }

  /** Stops the workload. Everything must then converge, and after that nothing may be written. */
  void converge() {
    working.set(false);
    work.join();
    workload.finish();
    await()
        .pollInterval(Duration.ofSeconds(1))
        .atMost(Duration.ofMinutes(3))
        .untilAsserted(() -> assertThat(workload.differences()).isEmpty());
    int writes = Waiting.steady(Duration.ofSeconds(6), () -> cluster.changesBy(Chart.USER).size());
    pause(Duration.ofSeconds(20));
    assertThat(cluster.changesBy(Chart.USER)).as("writes after convergence").hasSize(writes);
    checker.requests(cluster.changesBy(Chart.USER));
    assertThat(checker.versions()).as("versions that the checker saw").isGreaterThan(writes / 2);
    check();
    replicas.forEach(replica -> assertThat(replica.log()).doesNotContain("please report"));
    System.out.printf(
        "Converged, and then quiet. The controllers sent %d writes, and the checker saw %d"
            + " versions.%n",
        writes, checker.versions());
  }

  @Override
  public void close() {
    working.set(false);
    watches.forEach(SharedIndexInformer::close);
    replicas.forEach(ControllerProcess::kill);
    proxy.close();
    nova.close();
    cluster.close();
  }

  private void watch(String apiVersion, String kind, Consumer<JsonNode> each) {
    ObjectMapper json = new ObjectMapper();
    SharedIndexInformer<GenericKubernetesResource> informer =
        cluster
            .client()
            .genericKubernetesResources(apiVersion, kind)
            .inAnyNamespace()
            .runnableInformer(0)
            .exceptionHandler((started, error) -> true);
    informer.addEventHandler(
        new ResourceEventHandler<GenericKubernetesResource>() {
          @Override
          public void onAdd(GenericKubernetesResource object) {
            each.accept(json.valueToTree(object));
          }

          @Override
          public void onUpdate(GenericKubernetesResource old, GenericKubernetesResource object) {
            onAdd(object);
          }

          @Override
          public void onDelete(GenericKubernetesResource object, boolean unsure) {
            checker.nodeGone(object.getMetadata().getUid());
          }
        });
    watches.add(informer.run());
  }
}
