package dev.nameplate.core.cluster;

import static java.util.stream.Collectors.joining;

import dev.nameplate.core.keys.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A NodePolicy. */
public record Policy(
    Meta meta,
    long generation,
    Match match,
    boolean trustNodeLabels,
    Keys keys,
    boolean allowsDisruption,
    @Nullable Status status)
    implements ClusterObject {
  /** Every given part must match. */
  public record Match(
      List<String> names,
      @Nullable Selector machineSelector,
      Map<String, String> instanceMetadata,
      @Nullable Selector nodeSelector) {
    public Match {
      if (names.isEmpty()
          && machineSelector == null
          && instanceMetadata.isEmpty()
          && nodeSelector == null) {
        throw new IllegalArgumentException(
            "spec.match is empty; to match every Node, write names: [\"*\"]");
      }
    }

    /** Changes when an administrator edits a part that rests on evidence. It is stored. */
    public String fingerprint() {
      List<Object> terms = new ArrayList<>(instanceMetadata.entrySet());
      if (nodeSelector != null) {
        terms.addAll(nodeSelector.requirements());
      }
      if (machineSelector != null) {
        terms.add("machine");
        machineSelector.requirements().forEach(requirement -> terms.add("machine " + requirement));
      }
      return terms.isEmpty()
          ? ""
          : Integer.toHexString(
              terms.stream().map(Object::toString).sorted().collect(joining(",")).hashCode());
    }
  }

  public record Status(long observedGeneration, int matched, List<String> conflicts) {}

  /** Our CustomResourceDefinition. Deleting it deletes every policy, which withdraws no key. */
  public record Definition(Meta meta) implements ClusterObject {
    public static final ObjectId ID =
        new ObjectId(Kind.POLICY_DEFINITION, "", "nodepolicies.nameplate.dev");
  }
}
