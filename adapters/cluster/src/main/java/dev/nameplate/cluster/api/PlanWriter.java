package dev.nameplate.cluster.api;

import static java.util.Objects.requireNonNull;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.plan.Change;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Carries out a plan's changes in order, and stops at the first that fails. */
public final class PlanWriter {
  /** Told of each write, on the thread that the last one ended on. */
  public interface Listener {
    /** May throw, to stop the plan before this write. */
    void before(Change change, String version);

    void after(Change change, String newVersion);
  }

  private final ApiServer server;

  public PlanWriter(ApiServer server) {
    this.server = server;
  }

  /** Reads the cluster only before it returns. A failure holds an {@link ApiError}. */
  public CompletableFuture<Void> write(List<Change> changes, Cluster cluster, Listener listener) {
    Map<ObjectId, String> versions = new ConcurrentHashMap<>();
    changes.forEach(change -> versions.put(change.object(), cluster.version(change.object())));
    CompletableFuture<Void> done = CompletableFuture.completedFuture(null);
    for (Change change : changes) {
      done =
          done.thenCompose(
              previous -> {
                String version = requireNonNull(versions.get(change.object()));
                listener.before(change, version);
                return server
                    .patch(
                        Patches.path(change),
                        Patches.onlyAt(version, Patches.of(change, Instant.now())))
                    .thenAccept(
                        newVersion -> {
                          versions.put(change.object(), newVersion);
                          listener.after(change, newVersion);
                        });
              });
    }
    return done;
  }
}
