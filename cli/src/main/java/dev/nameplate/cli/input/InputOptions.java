package dev.nameplate.cli.input;

import static java.util.Objects.requireNonNullElse;

import dev.nameplate.cluster.dump.Dump;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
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
    if (!isDump()) {
      return read(connect(invocation), invocation);
    }
    Dump dump =
        Dump.read(
            files,
            invocation.in(),
            requireNonNullElse(live.controllerNamespace, LiveCluster.DEFAULT_NAMESPACE),
            Instant.now());
    return new Subject(
        dump.cluster(), dump.captured(), String.join(", ", files), dump.skipped(), instanceMarker);
  }

  public Subject read(LiveCluster from, Invocation invocation) {
    return new Subject(from.read(), Instant.now(), from.server().url(), List.of(), instanceMarker);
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
