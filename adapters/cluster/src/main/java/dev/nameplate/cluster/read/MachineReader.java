package dev.nameplate.cluster.read;

import static dev.nameplate.cluster.read.Fields.addresses;
import static dev.nameplate.cluster.read.Fields.allowsDisruption;
import static dev.nameplate.cluster.read.Fields.annotation;
import static dev.nameplate.cluster.read.Fields.common;
import static dev.nameplate.cluster.read.Fields.hasCondition;
import static dev.nameplate.cluster.read.Fields.isTrue;
import static dev.nameplate.cluster.read.Fields.keys;
import static dev.nameplate.cluster.read.Fields.map;
import static dev.nameplate.cluster.read.Fields.providerId;
import static dev.nameplate.cluster.read.Fields.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.nameplate.cluster.stored.CarriedTemplateFormat;
import dev.nameplate.core.cluster.ClusterApi;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.WellKnown;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the objects of OpenShift's Machine API, and of Cluster API in v1beta1 and v1beta2. */
final class MachineReader {
  private MachineReader() {}

  static Machine openShift(Meta meta, JsonNode object) {
    JsonNode spec = object.path("spec");
    return machine(
        meta,
        object,
        keys(spec.path("metadata"), spec.path("taints")),
        isUnderAnotherApi(object),
        owningSet(meta, object),
        HostReader.namedHost(meta, object),
        oVirtId(object));
  }

  static Machine clusterApi(Meta meta, JsonNode object) {
    JsonNode spec = object.path("spec");
    // Only the taints are declared for the Node; its metadata field does not exist.
    return machine(
        meta,
        object,
        keys(MissingNode.getInstance(), spec.path("taints")),
        isPaused(object),
        null,
        infrastructure(meta, spec, Kind.METAL3_MACHINE),
        null);
  }

  static MachineSet machineSet(Meta meta, JsonNode object) {
    JsonNode template = object.path("spec").path("template");
    String carried = text(annotation(object, CarriedTemplateFormat.ANNOTATION));
    return new MachineSet(
        meta,
        keys(template.path("spec").path("metadata"), template.path("spec").path("taints")),
        map(template.path("metadata").path("labels")),
        map(object.path("spec").path("selector").path("matchLabels")),
        isUnderAnotherApi(object) || isPaused(object),
        allowsDisruption(object),
        carried.isEmpty() ? null : CarriedTemplateFormat.read(carried));
  }

  static ClusterApi.WorkloadCluster workloadCluster(Meta meta, JsonNode object) {
    return new ClusterApi.WorkloadCluster(
        meta,
        isPaused(object) || isTrue(object.path("spec").path("paused")),
        infrastructure(meta, object.path("spec"), Kind.METAL3_CLUSTER));
  }

  private static Machine machine(
      Meta meta,
      JsonNode object,
      Keys declared,
      boolean paused,
      @Nullable ObjectId owner,
      @Nullable ObjectId infrastructure,
      @Nullable ProviderId instanceId) {
    JsonNode status = object.path("status");
    String node = common(status.path("nodeRef").path("name"));
    return new Machine(
        meta,
        map(object.path("metadata").path("labels")),
        providerId(object.path("spec")),
        declared,
        node.isEmpty() ? null : new Machine.NodeRef(node, text(status.path("nodeRef").path("uid"))),
        addresses(status),
        common(status.path("phase")),
        paused || isPaused(object),
        allowsDisruption(object),
        owner,
        infrastructure,
        instanceId,
        DnsNames.canonical(text(annotation(object, WellKnown.NODE_NAME))),
        common(object.path("spec").path("clusterName")));
  }

  private static boolean isPaused(JsonNode object) {
    return !annotation(object, "cluster.x-k8s.io/paused").isMissingNode();
  }

  private static boolean isUnderAnotherApi(JsonNode object) {
    return hasCondition(object.path("status"), "Paused")
        || Stream.of("spec", "status")
            .map(part -> text(object.path(part).path("authoritativeAPI")))
            .anyMatch(api -> !api.isEmpty() && !api.equals("MachineAPI"));
  }

  private static @Nullable ObjectId owningSet(Meta meta, JsonNode object) {
    for (JsonNode owner : object.path("metadata").path("ownerReferences")) {
      if (text(owner.path("kind")).equals(Kind.MACHINE_SET.label())) {
        return meta.id().sibling(Kind.MACHINE_SET, common(owner.path("name")));
      }
    }
    String labelled =
        text(
            object
                .path("metadata")
                .path("labels")
                .path("machine.openshift.io/cluster-api-machineset"));
    return labelled.isEmpty() ? null : meta.id().sibling(Kind.MACHINE_SET, labelled);
  }

  private static @Nullable ObjectId infrastructure(Meta meta, JsonNode spec, Kind kind) {
    JsonNode ref = spec.path("infrastructureRef");
    return text(ref.path("kind")).equals(kind.label())
        ? meta.id().sibling(kind, text(ref.path("name")))
        : null;
  }

  /** oVirt's provider records the VM before, or without, setting the providerID. */
  private static @Nullable ProviderId oVirtId(JsonNode object) {
    if (!text(object.path("spec").path("providerSpec").path("value").path("kind"))
        .equals("OvirtMachineProviderSpec")) {
      return null;
    }
    return HardwareUuid.parse(text(object.path("status").path("providerStatus").path("instanceId")))
        .or(() -> HardwareUuid.parse(text(annotation(object, "VmId"))))
        .map(vm -> ProviderId.oVirt(vm.value()))
        .orElse(null);
  }
}
