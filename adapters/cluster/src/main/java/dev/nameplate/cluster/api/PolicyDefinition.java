package dev.nameplate.cluster.api;

import dev.nameplate.cluster.Observed;
import dev.nameplate.cluster.Resource;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Coverage;
import java.util.List;

/**
 * Our CRD, as far as it could be read. A policy's keys are removed only if the policy went while
 * its CRD stayed, so policies must never be seen beside another CRD than the one that held them.
 */
public record PolicyDefinition(Coverage coverage, List<Observed> objects) {
  static PolicyDefinition read(ApiServer server) {
    try {
      return new PolicyDefinition(
          Coverage.READ,
          Source.of(server, Resource.POLICY_DEFINITION).list(page -> {}).orElseThrow().objects());
    } catch (ApiError error) {
      if (error.code() != ApiError.FORBIDDEN) {
        throw error;
      }
      return new PolicyDefinition(new Coverage.Unknown(error.getMessage()), List.of());
    }
  }

  /**
   * It is read afresh, since a watch of it could lag behind that of the policies.
   *
   * @throws ApiError if it has been replaced, has become readable or unreadable, or its deletion
   *     has begun or ended
   */
  void requireUnchanged(ApiServer server) {
    if (!content().equals(read(server).content())) {
      throw new ApiError(ApiError.GONE, "their CRD has just changed", null);
    }
  }

  private List<ClusterObject> content() {
    return objects.stream().map(Observed::object).toList();
  }
}
