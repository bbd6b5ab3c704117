package dev.nameplate.controller;

import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.api.ApiServer;
import dev.nameplate.cluster.api.Source;
import java.util.ArrayList;
import java.util.List;

/** What the settings have the controller watch, and on which API server. */
final class Sources {

  private Sources() {}

  static List<Source> of(Settings settings, ApiServer server, ApiServer management) {
    List<Source> sources = new ArrayList<>();
    for (Resource resource : Resource.values()) {
      if (resource == Resource.RECORDS) {
        sources.add(Source.records(server, server.namespace()));
      } else if (isWatched(resource, settings)) {
        sources.add(Source.of(resource, server, management, settings.clusterName()));
      }
    }
    return sources;
  }

  private static boolean isWatched(Resource resource, Settings settings) {
    return switch (resource) {
      case PODS -> false;
      case CERTIFICATE_REQUESTS -> settings.csr().approve();
      case LEASES -> settings.initializeNodes();
      // It comes with the policies.
      case POLICY_DEFINITION -> false;
      default -> true;
    };
  }
}
