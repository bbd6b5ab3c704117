package dev.nameplate.cli.input;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.nameplate.cluster.dump.Dump;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.inventory.Wanted;
import dev.nameplate.inventory.Cloud;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say which cluster to look at: a live one, or a dump. */
public final class InputOptions {
  @Option(
      names = {"-f", "--filename"},
      paramLabel = "FILE|DIR|-",
      description =
          "Read a dump, not a live cluster: kubectl's YAML or JSON, a cluster-info dump or a"
              + " must-gather folder. May be repeated.")
  List<String> files = new ArrayList<>();

  @Mixin ClusterOptions live = new ClusterOptions();

  @Option(
      names = "--cloud-config",
      paramLabel = "FILE",
      description = "A cloud.conf, to check the Nodes against OpenStack's servers.")
  @Nullable Path cloudConfig;

  @Option(
      names = "--aws-region",
      paramLabel = "REGION",
      description = "Check the Nodes against EC2, with the AWS SDK's usual credentials.")
  @Nullable String awsRegion;

  @Option(
      names = "--csr-instance-metadata",
      paramLabel = "KEY[=VALUE]",
      description =
          "The metadata or tag that marks this cluster's instances, to judge certificate requests"
              + " as the controller does.")
  String instanceMarker = "";

  public boolean isDump() {
    return !files.isEmpty();
  }

  public LiveCluster connect(Invocation invocation) {
    return live.connect(invocation);
  }

  public Subject read(Invocation invocation) {
    return isDump()
        ? withInventory(() -> dump(invocation), invocation)
        : read(connect(invocation), invocation);
  }

  public Subject read(LiveCluster from, Invocation invocation) {
    return withInventory(
        () ->
            new Subject(from.read(), Instant.now(), from.server().url(), List.of(), instanceMarker),
        invocation);
  }

  private Subject dump(Invocation invocation) {
    Dump dump =
        Dump.read(
            files,
            invocation.in(),
            requireNonNullElse(live.controllerNamespace, LiveCluster.DEFAULT_NAMESPACE),
            Instant.now());
    if (live.clusterName != null) {
      keepMachinesOf(live.clusterName, dump.cluster());
    }
    return new Subject(
        dump.cluster(),
        dump.captured(),
        files.stream().map(file -> file.equals(Dump.STDIN) ? "stdin" : file).collect(joining(", ")),
        dump.skipped(),
        instanceMarker);
  }

  /** Leaves what a live listing for this cluster would hold. */
  private static void keepMachinesOf(String wanted, Cluster cluster) {
    List<Machine> machines = cluster.all(Kind.CAPI_MACHINE, Machine.class);
    List<Machine> others =
        machines.stream()
            .filter(
                machine ->
                    !wanted.equals(machine.clusterName())
                        && !wanted.equals(machine.id().namespace() + "/" + machine.clusterName()))
            .toList();
    if (!machines.isEmpty() && others.size() == machines.size()) {
      throw Failure.badInput(
          "no Machine in the dump has the spec.clusterName '" + wanted + "'; check --cluster-name");
    }
    others.forEach(machine -> cluster.remove(machine.id()));
  }

  /** The cloud's settings are read first, so that a fault in them costs no wait. */
  private Subject withInventory(Supplier<Subject> read, Invocation invocation) {
    if (cloudConfig == null && awsRegion == null) {
      return read.get();
    }
    try (Cloud cloud =
        Cloud.configured(
                Optional.ofNullable(cloudConfig),
                Optional.ofNullable(awsRegion),
                invocation.environment())
            .orElseThrow()) {
      Subject subject = read.get();
      subject.cluster().setInventory(cloud.snapshot(Wanted.in(subject.cluster())));
      return subject;
    }
  }

  /** The cluster anew, with the cloud's earlier answers. */
  public Subject reread(LiveCluster from, Subject earlier) {
    Cluster cluster = from.read();
    earlier.cluster().inventory().ifPresent(cluster::setInventory);
    return new Subject(cluster, Instant.now(), earlier.origin(), earlier.skipped(), instanceMarker);
  }

  /** Ends a command that would otherwise call a cluster healthy without having seen a Node. */
  public Failure noNodes(Subject subject) {
    return isDump()
        ? Failure.badInput(
            subject.origin() + " holds no Nodes; add the output of 'kubectl get nodes -o yaml'")
        : Failure.undecided(
            subject.origin() + " has no Nodes, so there is nothing to judge; check the context");
  }
}
