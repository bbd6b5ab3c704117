package dev.nameplate.cluster.api;

import dev.nameplate.cluster.Observed;
import dev.nameplate.cluster.Resource;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;

/**
 * One read of a live cluster. All sources are listed at once, and pages are indexed as they come.
 */
public final class Snapshot {
  private final Cluster cluster;
  private final BiConsumer<Resource, Integer> progress;
  private final BlockingQueue<Runnable> arrivals = new LinkedBlockingQueue<>();
  private int unfinished;

  private Snapshot(Cluster cluster, BiConsumer<Resource, Integer> progress) {
    this.cluster = cluster;
    this.progress = progress;
  }

  /**
   * A kind that cannot be listed whole is unknown in the result, and has no objects.
   *
   * @param progress told each source's count so far
   * @throws ApiError if Nodes cannot be listed, since nothing can be judged without them
   */
  public static Cluster read(List<Source> sources, BiConsumer<Resource, Integer> progress) {
    Cluster cluster = new Cluster();
    new Snapshot(cluster, progress).fill(sources);
    return cluster;
  }

  /** Lists one more kind into a cluster. */
  public static void add(Source source, Cluster cluster) {
    new Snapshot(cluster, (resource, count) -> {}).fill(List.of(source));
  }

  private void fill(List<Source> sources) {
    ExecutorService threads = Executors.newFixedThreadPool(sources.size());
    try {
      sources.forEach(source -> start(source, threads));
      while (unfinished > 0) {
        arrivals.take().run();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw ApiError.of(interrupted);
    } finally {
      threads.shutdownNow();
    }
  }

  private void start(Source source, ExecutorService threads) {
    Resource resource = source.resource();
    unfinished++;
    var unused =
        CompletableFuture.supplyAsync(
                () -> source.list(page -> arrivals.add(() -> index(resource, page))), threads)
            .whenComplete(
                (listing, failure) ->
                    arrivals.add(
                        () -> {
                          unfinished--;
                          cluster.cover(
                              resource.kind(),
                              failure == null
                                  ? finish(listing)
                                  : drop(resource, ApiError.of(failure)));
                        }));
  }

  private void index(Resource resource, List<Observed> page) {
    page.forEach(observed -> observed.addTo(cluster));
    progress.accept(resource, cluster.count(resource.kind()));
  }

  private Coverage finish(Optional<Source.Listing> listing) {
    listing
        .map(whole -> whole.end().definition())
        .ifPresent(
            definition -> {
              index(Resource.POLICY_DEFINITION, definition.objects());
              cluster.cover(Kind.POLICY_DEFINITION, definition.coverage());
            });
    return listing.isPresent() ? Coverage.READ : Coverage.NOT_INSTALLED;
  }

  private Coverage drop(Resource resource, ApiError error) {
    if (resource == Resource.NODES) {
      throw error;
    }
    cluster.ids(resource.kind()).forEach(cluster::remove);
    return new Coverage.Unknown(error.getMessage());
  }
}
