package dev.nameplate.controller.watch;

import dev.nameplate.core.certificates.CertificateRequest;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.inventory.Wanted;
import dev.nameplate.inventory.Cloud;
import dev.nameplate.inventory.InventoryRefresher;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the mirror's inventory fresh, and has the cloud listed early when something new waits for
 * it.
 */
public final class CloudWatcher implements AutoCloseable {
  /** Telling the refresher what is wanted reads every Node. */
  private static final Duration PAUSE = Duration.ofSeconds(2);

  private final InventoryRefresher refresher;
  private Set<String> waiting = Set.of();
  private Instant next = Instant.MIN;

  public CloudWatcher(Cloud cloud, Consumer<Update> updates) {
    this.refresher =
        InventoryRefresher.start(cloud, inventory -> updates.accept(new Update.OfCloud(inventory)));
  }

  /** On the loop's thread. False if it is too soon, and the caller should come back. */
  public boolean review(Cluster cluster) {
    Instant now = Instant.now();
    if (now.isBefore(next)) {
      return false;
    }
    next = now.plus(PAUSE);
    refresher.want(Wanted.in(cluster));
    Set<String> before = waiting;
    waiting =
        Stream.<ClusterObject>concat(
                cluster.all(Kind.NODE, Node.class).stream()
                    .filter(node -> node.providerId() == null),
                cluster.all(Kind.CERTIFICATE_REQUEST, CertificateRequest.class).stream()
                    .filter(CertificateRequest::isPending))
            .map(object -> object.meta().uid())
            .collect(Collectors.toSet());
    if (!before.containsAll(waiting)) {
      refresher.nudge();
    }
    return true;
  }

  @Override
  public void close() {
    refresher.close();
  }
}
