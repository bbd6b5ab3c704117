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
    ObjectId consumer = machine.isClusterApi() ? machine.infrastructure() : machine.id();
    if (consumer == null) {
      return Optional.empty();
    }
    Optional<ClusterApi.Metal3Machine> metal3 =
        cluster.find(consumer, ClusterApi.Metal3Machine.class);
    ObjectId named =
        machine.isClusterApi()
            ? metal3.map(ClusterApi.Metal3Machine::host).orElse(null)
            : machine.infrastructure();
    List<Host> hosts =
        cluster.referrers(consumer, Host.class).stream()
            .filter(host -> named == null || named.equals(host.id()))
            .toList();
    if (hosts.size() != 1) {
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
            ? metal3
                .map(ClusterApi.Metal3Machine::providerId)
                .orElseGet(
                    () -> ProviderId.metal3(host.id().namespace(), host.name(), consumer.name()))
            : ProviderId.bareMetalHost(host.id().namespace(), host.name(), host.meta().uid());
    return Optional.of(new BareMetal(host, hardware, id));
  }
}
