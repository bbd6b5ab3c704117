package dev.nameplate.cluster.api;

import dev.nameplate.cluster.Resource;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** Finds out which of other projects' APIs a server has, which needs no rights. */
final class Discovery {
  /** Many sources ask at once, at start and whenever they look for a new CRD. */
  private static final Duration SHARED_FOR = Duration.ofSeconds(1);

  private final ApiServer server;
  private Set<String> served = Set.of();
  private Instant asked = Instant.MIN;

  Discovery(ApiServer server) {
    this.server = server;
  }

  /** The best served {@code apiVersion} of the resource. */
  Optional<String> apiVersion(Resource resource) {
    return resource.apiVersions().stream()
        .filter(
            apiVersion ->
                resource.isBuiltIn()
                    || (served().contains(apiVersion) && lists(apiVersion, resource)))
        .findFirst();
  }

  private synchronized Set<String> served() {
    if (asked.equals(Instant.MIN)) {
      requireStarted();
    }
    if (Instant.now().isAfter(asked.plus(SHARED_FOR))) {
      served = Set.copyOf(server.get("/apis").findValuesAsText("groupVersion"));
      asked = Instant.now();
    }
    return served;
  }

  /**
   * Until it has read its CRDs, a server lists too few APIs, and answers any unknown path with 503.
   */
  private void requireStarted() {
    try {
      server.get("/apis/nameplate.dev/v0");
    } catch (ApiError error) {
      if (error.code() == ApiError.UNAVAILABLE || error.code() == ApiError.UNREACHABLE) {
        throw error;
      }
    }
  }

  private boolean lists(String apiVersion, Resource resource) {
    try {
      return server
          .get("/apis/" + apiVersion)
          .path("resources")
          .findValuesAsText("name")
          .contains(resource.plural());
    } catch (ApiError error) {
      if (error.code() == ApiError.NOT_FOUND) {
        return false;
      }
      throw error;
    }
  }
}
