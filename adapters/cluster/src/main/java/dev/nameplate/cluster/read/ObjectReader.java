package dev.nameplate.cluster.read;

import static dev.nameplate.cluster.read.Fields.addresses;
import static dev.nameplate.cluster.read.Fields.allowsDisruption;
import static dev.nameplate.cluster.read.Fields.hasCondition;
import static dev.nameplate.cluster.read.Fields.isAbsent;
import static dev.nameplate.cluster.read.Fields.isTrue;
import static dev.nameplate.cluster.read.Fields.keys;
import static dev.nameplate.cluster.read.Fields.map;
import static dev.nameplate.cluster.read.Fields.providerId;
import static dev.nameplate.cluster.read.Fields.selector;
import static dev.nameplate.cluster.read.Fields.text;
import static dev.nameplate.cluster.read.Fields.texts;
import static dev.nameplate.cluster.read.Fields.time;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.cluster.Observed;
import dev.nameplate.cluster.api.Source;
import dev.nameplate.cluster.stored.RecordsFormat;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.IdReader;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Lease;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.cluster.Pool;
import dev.nameplate.core.cluster.ReaderPod;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.keys.Records;
import dev.nameplate.core.node.DnsNames;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns Kubernetes objects into core's facts. */
public final class ObjectReader {
  private ObjectReader() {}

  /**
   * Empty for an object that no rule reads. One that cannot be understood comes back as malformed.
   */
  public static Optional<Observed> read(JsonNode object, Kind kind) {
    JsonNode metadata = object.path("metadata");
    ObjectId id = id(object, kind);
    boolean deleting = !isAbsent(metadata.path("deletionTimestamp"));
    Meta meta = new Meta(id, metadata.path("uid").asText(""), Instant.EPOCH, deleting);
    ClusterObject fact;
    try {
      meta = new Meta(id, meta.uid(), time(metadata.path("creationTimestamp")), deleting);
      fact = fact(meta, object);
    } catch (IllegalArgumentException | DateTimeParseException fault) {
      fact = new ClusterObject.Malformed(meta, String.valueOf(fault.getMessage()));
    }
    return Optional.ofNullable(fact).map(found -> new Observed(found, version(object)));
  }

  public static ObjectId id(JsonNode object, Kind kind) {
    JsonNode metadata = object.path("metadata");
    return new ObjectId(
        kind,
        kind == Kind.RECORDS || kind == Kind.NODE || kind == Kind.POLICY
            ? ""
            : Fields.shared(metadata.path("namespace").asText("")),
        Fields.shared(metadata.path("name").asText("")));
  }

  public static String version(JsonNode object) {
    return object.path("metadata").path("resourceVersion").asText("");
  }

  private static @Nullable ClusterObject fact(Meta meta, JsonNode object) {
    JsonNode spec = object.path("spec");
    return switch (meta.id().kind()) {
      case NODE -> node(meta, object);
      case MACHINE -> MachineReader.openShift(meta, object);
      case MACHINE_SET -> MachineReader.machineSet(meta, object);
      case CAPI_MACHINE -> MachineReader.clusterApi(meta, object);
      case CAPI_CLUSTER -> MachineReader.workloadCluster(meta, object);
      case METAL3_MACHINE -> HostReader.metal3Machine(meta, object);
      case METAL3_CLUSTER -> HostReader.metal3Cluster(meta, object);
      case HOST -> HostReader.host(meta, object);
      case HARDWARE_DATA -> HostReader.inspection(meta, object);
      case POOL -> new Pool(meta, selector(spec.path("nodeSelector")));
      case POLICY -> policy(meta, object);
      case POLICY_DEFINITION ->
          meta.id().equals(Policy.Definition.ID) ? new Policy.Definition(meta) : null;
      case RECORDS ->
          meta.id().name().startsWith(Records.NAME_PREFIX)
              ? RecordsFormat.read(meta, object.path("data"))
              : null;
      case CERTIFICATE_REQUEST -> CertificateRequestReader.read(meta, object);
      case LEASE -> lease(meta, spec);
      case POD -> pod(meta, object.path("status"));
      case INSTANCE -> null;
    };
  }

  private static Node node(Meta meta, JsonNode object) {
    JsonNode status = object.path("status");
    return new Node(
        meta,
        providerId(object.path("spec")),
        keys(object.path("metadata"), object.path("spec").path("taints")),
        hasCondition(status, "Ready"),
        addresses(status),
        text(status.path("nodeInfo").path("systemUUID")),
        text(status.path("nodeInfo").path("machineID")));
  }

  private static Policy policy(Meta meta, JsonNode object) {
    JsonNode spec = object.path("spec");
    JsonNode match = spec.path("match");
    JsonNode status = object.path("status");
    Keys keys = keys(spec, spec.path("taints"));
    keys.entries()
        .forEach(
            (key, value) -> {
              if (!key.accepts(value)) {
                throw new IllegalArgumentException(key.show(value) + " is not legal on a Node");
              }
            });
    return new Policy(
        meta,
        object.path("metadata").path("generation").asLong(),
        new Policy.Match(
            texts(match.path("names")).stream().map(DnsNames::canonical).toList(),
            selector(match.path("machineSelector")),
            map(match.path("instanceMetadata")),
            selector(match.path("nodeSelector"))),
        isTrue(spec.path("trustNodeLabels")),
        keys,
        allowsDisruption(object),
        isAbsent(status)
            ? null
            : new Policy.Status(
                status.path("observedGeneration").asLong(),
                status.path("matched").asInt(),
                texts(status.path("conflicts"))));
  }

  private static @Nullable ReaderPod pod(Meta meta, JsonNode status) {
    String phase = text(status.path("phase"));
    if (IdReader.named(meta.id().name()).isEmpty() || phase.equals("Succeeded")) {
      return null;
    }
    ReaderPod.State state = ReaderPod.State.FAILING;
    if (phase.equals("Pending") && !hasCondition(status, "PodScheduled")) {
      state = ReaderPod.State.UNSCHEDULED;
    } else if (phase.equals("Running")
        && (hasCondition(status, "Ready") || status.path("conditions").isEmpty())) {
      state = ReaderPod.State.RUNNING;
    }
    return new ReaderPod(meta, state);
  }

  private static @Nullable Lease lease(Meta meta, JsonNode spec) {
    Lease lease =
        new Lease(
            meta,
            text(spec.path("holderIdentity")),
            time(spec.path("renewTime")).plusSeconds(spec.path("leaseDurationSeconds").asInt()));
    return IdReader.named(lease.name()).isPresent()
            && !meta.id().namespace().equals(Source.NODE_LEASES)
        ? lease
        : null;
  }
}
