package dev.nameplate.controller;

import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.api.ApiServer;
import dev.nameplate.cluster.api.Source;
import dev.nameplate.core.cluster.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What the settings have the controller watch, and on which API server. */
final class Sources {
  /** What a Cluster API management cluster holds for its workload clusters. */
  static final Set<Kind> MANAGED =
      Set.of(
          Kind.CAPI_MACHINE,
          Kind.CAPI_CLUSTER,
          Kind.METAL3_MACHINE,
          Kind.METAL3_CLUSTER,
          Kind.HOST,
          Kind.HARDWARE_DATA);

  private Sources() {}

  static List<Source> of(Settings settings, ApiServer server, ApiServer management) {
    List<Source> sources = new ArrayList<>();
    for (Resource resource : Resource.values()) {
      ApiServer home = MANAGED.contains(resource.kind()) ? management : server;
      switch (resource) {
        case RECORDS -> sources.add(Source.records(home, home.namespace()));
        case CAPI_MACHINES ->
            sources.add(
                settings
                    .clusterName()
                    .map(name -> Source.machinesOf(home, name))
                    .orElse(Source.of(home, resource)));
        default -> {
          if (isWatched(resource, settings)) {
            sources.add(Source.of(home, resource));
          }
        }
      }
    }
    return sources;
  }

  private static boolean isWatched(Resource resource, Settings settings) {
    return switch (resource) {
      case PODS -> false;
      case CERTIFICATE_REQUESTS -> settings.csr().approve();
      case LEASES -> settings.initializeNodes();
      // The policies' informer reads it.
      case POLICY_DEFINITION -> false;
      default -> true;
    };
  }
}
