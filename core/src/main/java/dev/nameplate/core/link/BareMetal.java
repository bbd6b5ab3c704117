package dev.nameplate.core.link;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterApi;
import dev.nameplate.core.cluster.Host;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.node.ProviderId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The host that a Machine has claimed.
 *
 * @param providerId the ID that the stock provider gives this host
 */
public record BareMetal(Host host, Host.Hardware hardware, ProviderId providerId) {
  private static final Pattern ID_PART = Pattern.compile("[^/\\s]+");
  private static final Host.Hardware NOT_INSPECTED =
      new Host.Hardware("", "", List.of(), List.of());

  /**
   * Present only when exactly one host names this Machine as its consumer, and the Machine names no
   * other.
   */
  public static Optional<BareMetal> of(Machine machine, Cluster cluster) {
    ObjectId consumer = consumer(machine);
    List<Host> hosts = hostsOf(machine, cluster);
    if (consumer == null || hosts.size() != 1) {
      return Optional.empty();
    }
    Host host = hosts.get(0);
    // A dump that was written by hand can lack what the ID is made of.
    if (!Stream.of(host.id().namespace(), host.name(), host.meta().uid(), consumer.name())
        .allMatch(ID_PART.asMatchPredicate())) {
      return Optional.empty();
    }
    Host.Hardware hardware =
        cluster
            .find(host.id().sibling(Kind.HARDWARE_DATA, host.name()), Host.Inspection.class)
            .map(Host.Inspection::hardware)
            .orElse(Objects.requireNonNullElse(host.hardware(), NOT_INSPECTED));
    ProviderId id =
        machine.isClusterApi()
            ? cluster
                .find(consumer, ClusterApi.Metal3Machine.class)
                .map(ClusterApi.Metal3Machine::providerId)
                .orElseGet(
                    () -> ProviderId.metal3(host.id().namespace(), host.name(), consumer.name()))
            : ProviderId.bareMetalHost(host.id().namespace(), host.name(), host.meta().uid());
    return Optional.of(new BareMetal(host, hardware, id));
  }

  /** The hosts that name this Machine as their consumer, unless the Machine names another. */
  public static List<Host> hostsOf(Machine machine, Cluster cluster) {
    ObjectId consumer = consumer(machine);
    if (consumer == null) {
      return List.of();
    }
    ObjectId named =
        machine.isClusterApi()
            ? cluster
                .find(consumer, ClusterApi.Metal3Machine.class)
                .map(ClusterApi.Metal3Machine::host)
                .orElse(null)
            : machine.infrastructure();
    return cluster.referrers(consumer, Host.class).stream()
        .filter(host -> named == null || named.equals(host.id()))
        .toList();
  }

  private static @Nullable ObjectId consumer(Machine machine) {
    return machine.isClusterApi() ? machine.infrastructure() : machine.id();
  }
}
