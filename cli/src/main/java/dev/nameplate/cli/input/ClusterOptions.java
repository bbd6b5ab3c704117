package dev.nameplate.cli.input;

import dev.nameplate.cluster.api.Kubeconfig;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that name a live cluster. */
public final class ClusterOptions {
  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      description = "As for kubectl. Default: KUBECONFIG, else ~/.kube/config.")
  @Nullable Path kubeconfig;

  @Option(
      names = "--context",
      paramLabel = "NAME",
      description = "The kubeconfig's context to use.")
  @Nullable String context;

  @Option(
      names = "--controller-namespace",
      paramLabel = "NAME",
      description =
          "Where the controller keeps its records. Default: nameplate-system or the context's"
              + " namespace, whichever holds its Lease.")
  @Nullable String controllerNamespace;

  public LiveCluster connect(Invocation invocation) {
    if (controllerNamespace != null && !DnsNames.isSubdomain(controllerNamespace)) {
      throw Failure.badInput(
          "'"
              + controllerNamespace
              + "' is not the name of a namespace; check --controller-namespace");
    }
    return new LiveCluster(
        Kubeconfig.open(kubeconfig, context, invocation.environment()),
        controllerNamespace,
        invocation);
  }
}
