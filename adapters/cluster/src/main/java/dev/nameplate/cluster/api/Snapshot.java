package dev.nameplate.cluster.api;

import dev.nameplate.cluster.Resource;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** One read of a live cluster, with all sources listed at once. */
public final class Snapshot {
  private Snapshot() {}

  /**
   * A kind that cannot be listed is unknown in the result.
   *
   * @param progress told each source's count so far, from several threads
   * @throws ApiError if Nodes cannot be listed, since nothing can be judged without them
   */
  public static Cluster read(List<Source> sources, BiConsumer<Resource, Integer> progress) {
    ExecutorService threads = Executors.newFixedThreadPool(sources.size());
    try {
      Map<Resource, CompletableFuture<Optional<Source.Listing>>> listings =
          new EnumMap<>(Resource.class);
      for (Source source : sources) {
        listings.put(
            source.resource(),
            CompletableFuture.supplyAsync(
                () -> source.list(count -> progress.accept(source.resource(), count)), threads));
      }
      Cluster cluster = new Cluster();
      listings.forEach(
          (resource, listing) -> cluster.cover(resource.kind(), add(resource, listing, cluster)));
      return cluster;
    } finally {
      threads.shutdownNow();
    }
  }

  /** Lists one more kind into a cluster. */
  public static void add(Source source, Cluster cluster) {
    Resource resource = source.resource();
    cluster.cover(
        resource.kind(),
        add(
            resource,
            CompletableFuture.supplyAsync(() -> source.list(count -> {}), Runnable::run),
            cluster));
  }

  private static Coverage add(
      Resource resource, CompletableFuture<Optional<Source.Listing>> listing, Cluster cluster) {
    try {
      Optional<Source.Listing> listed = listing.join();
      listed.ifPresent(whole -> add(whole, cluster));
      return listed.isPresent() ? Coverage.READ : Coverage.NOT_INSTALLED;
    } catch (CompletionException failure) {
      ApiError error = ApiError.of(failure);
      if (resource == Resource.NODES) {
        throw error;
      }
      return new Coverage.Unknown(error.getMessage());
    }
  }

  private static void add(Source.Listing listing, Cluster cluster) {
    listing.objects().forEach(observed -> observed.addTo(cluster));
    PolicyDefinition definition = listing.end().definition();
    if (definition != null) {
      definition.objects().forEach(observed -> observed.addTo(cluster));
      cluster.cover(Kind.POLICY_DEFINITION, definition.coverage());
    }
  }
}
