package dev.nameplate.cli.input;

import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.api.ApiError;
import dev.nameplate.cluster.api.ApiServer;
import dev.nameplate.cluster.api.Snapshot;
import dev.nameplate.cluster.api.Source;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterApi;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Lease;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.node.Taint;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An API server, read whole as often as a command needs. */
public final class LiveCluster {
  static final String DEFAULT_NAMESPACE = "nameplate-system";
  private static final String CONTROLLER_LEASE = "nameplate-controller";

  private final ApiServer server;
  private final List<Source> sources;
  private final Invocation invocation;
  private final CompletableFuture<Optional<String>> recordsNamespace;

  LiveCluster(
      ApiServer server,
      List<Source> sources,
      @Nullable String controllerNamespace,
      Invocation invocation) {
    this.server = server;
    this.sources = sources;
    this.invocation = invocation;
    this.recordsNamespace =
        controllerNamespace == null
            ? CompletableFuture.supplyAsync(
                () ->
                    Stream.of(DEFAULT_NAMESPACE, server.namespace())
                        .distinct()
                        .filter(this::holdsLease)
                        .findFirst())
            : CompletableFuture.completedFuture(Optional.of(controllerNamespace));
  }

  public ApiServer server() {
    return server;
  }

  /** Empty if no controller has run here. */
  public Optional<String> recordsNamespace() {
    return recordsNamespace.join();
  }

  /**
   * @throws Failure if Nodes cannot be listed
   */
  public Cluster read() {
    try (Progress progress = new Progress(invocation)) {
      Cluster cluster = Snapshot.read(sources, progress::update);
      noteMachinesElsewhere(cluster);
      recordsNamespace()
          .ifPresent(namespace -> Snapshot.add(Source.records(server, namespace), cluster));
      if (needsPods(cluster)) {
        Snapshot.add(Source.of(server, Resource.PODS), cluster);
      }
      return cluster;
    } catch (ApiError error) {
      throw failure(error);
    }
  }

  /** A workload cluster has no Machine API, yet its Nodes have Machines. */
  private static void noteMachinesElsewhere(Cluster cluster) {
    if (cluster.coverage(Kind.CAPI_MACHINE) instanceof Coverage.NotInstalled
        && cluster.all(Kind.NODE, Node.class).stream()
            .anyMatch(
                node -> node.keys().annotations().containsKey(ClusterApi.MACHINE_ANNOTATION))) {
      cluster.cover(
          Kind.CAPI_MACHINE,
          new Coverage.Unknown("they are in a management cluster; give --management-kubeconfig"));
    }
  }

  /** A cluster has many Pods, and they matter only to say why no cloud controller runs. */
  private static boolean needsPods(Cluster cluster) {
    Instant now = Instant.now();
    return cluster.all(Kind.LEASE, Lease.class).stream()
            .noneMatch(lease -> lease.isCloudControllers() && lease.isHeld(now))
        && cluster.all(Kind.NODE, Node.class).stream()
            .anyMatch(node -> node.has(Taint.UNINITIALIZED) && !node.isJoining(now));
  }

  private boolean holdsLease(String namespace) {
    try {
      server.get(
          Resource.LEASES.path(Resource.LEASES.apiVersions().get(0), namespace)
              + "/"
              + CONTROLLER_LEASE);
      return true;
    } catch (ApiError absentOrHidden) {
      return false;
    }
  }

  private Failure failure(ApiError error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof Failure known) {
        return known;
      }
    }
    String message =
        switch (error.code()) {
          case ApiError.UNAUTHORIZED ->
              server.url() + " does not accept the login, which may have expired; log in again";
          case ApiError.FORBIDDEN ->
              server.url()
                  + " refuses to list Nodes: "
                  + error.getMessage()
                  + "; use an account that may, or give a dump with -f";
          case ApiError.UNREACHABLE ->
              "cannot reach "
                  + server.url()
                  + ": "
                  + error.getMessage()
                  + "; check the context and the network";
          default ->
              server.url()
                  + " could not list Nodes: "
                  + error.getMessage()
                  + "; check the context, or try again";
        };
    return Failure.undecided(message, error);
  }
}
