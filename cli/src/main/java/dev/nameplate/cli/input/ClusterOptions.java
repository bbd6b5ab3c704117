package dev.nameplate.cli.input;

import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.api.ApiServer;
import dev.nameplate.cluster.api.Kubeconfig;
import dev.nameplate.cluster.api.Source;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that name a live cluster. */
public final class ClusterOptions {
  /** These come with the policies, or once the rest shows where or whether they are needed. */
  private static final Set<Resource> READ_APART =
      Set.of(Resource.POLICY_DEFINITION, Resource.RECORDS, Resource.PODS);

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

  @Option(
      names = "--management-kubeconfig",
      paramLabel = "FILE",
      description = "Read Cluster API's and Metal3's objects from this cluster.")
  @Nullable Path managementKubeconfig;

  @Option(
      names = "--cluster-name",
      paramLabel = "[NAMESPACE/]NAME",
      description = "Only the Machines of this Cluster API cluster.")
  @Nullable String clusterName;

  public LiveCluster connect(Invocation invocation) {
    if (controllerNamespace != null && !DnsNames.isSubdomain(controllerNamespace)) {
      throw Failure.badInput(
          "'"
              + controllerNamespace
              + "' is not the name of a namespace; check --controller-namespace");
    }
    if (clusterName != null
        && !Stream.of(clusterName.split("/", 2)).allMatch(DnsNames::isSubdomain)) {
      throw Failure.badInput(
          "'" + clusterName + "' is not the name of a cluster; check --cluster-name");
    }
    ApiServer server = Kubeconfig.open(kubeconfig, context, invocation.environment());
    ApiServer management =
        managementKubeconfig == null
            ? server
            : Kubeconfig.open(managementKubeconfig, null, invocation.environment());
    List<Source> sources =
        Stream.of(Resource.values())
            .filter(resource -> !READ_APART.contains(resource))
            .map(
                resource ->
                    Source.of(resource, server, management, Optional.ofNullable(clusterName)))
            .toList();
    return new LiveCluster(server, sources, controllerNamespace, invocation);
  }
}
