package dev.nameplate.cluster.read;

import static dev.nameplate.cluster.read.Fields.annotation;
import static dev.nameplate.cluster.read.Fields.isAbsent;
import static dev.nameplate.cluster.read.Fields.list;
import static dev.nameplate.cluster.read.Fields.providerId;
import static dev.nameplate.cluster.read.Fields.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.core.cluster.ClusterApi;
import dev.nameplate.core.cluster.Host;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.ObjectId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads Metal3's objects. */
final class HostReader {
  private HostReader() {}

  static Host host(Meta meta, JsonNode object) {
    JsonNode status = object.path("status");
    return new Host(
        meta,
        consumer(meta, object.path("spec").path("consumerRef")),
        text(status.path("provisioning").path("state")),
        text(object.path("spec").path("bootMACAddress")),
        isAbsent(status.path("hardware")) ? null : hardware(status.path("hardware")));
  }

  static Host.Inspection inspection(Meta meta, JsonNode object) {
    return new Host.Inspection(meta, hardware(object.path("spec").path("hardware")));
  }

  static ClusterApi.Metal3Machine metal3Machine(Meta meta, JsonNode object) {
    return new ClusterApi.Metal3Machine(
        meta, providerId(object.path("spec")), namedHost(meta, object));
  }

  static ClusterApi.Metal3Cluster metal3Cluster(Meta meta, JsonNode object) {
    return new ClusterApi.Metal3Cluster(
        meta,
        Arrays.stream(
                text(annotation(object, "metal3.io/metal3-label-sync-prefixes")).split(",", -1))
            .map(String::strip)
            .filter(prefix -> !prefix.isEmpty())
            .toList());
  }

  /** The host that a Machine's or Metal3Machine's annotation names. */
  static @Nullable ObjectId namedHost(Meta meta, JsonNode object) {
    String path = text(annotation(object, "metal3.io/BareMetalHost"));
    int slash = path.indexOf('/');
    return path.isEmpty()
        ? null
        : new ObjectId(
            Kind.HOST,
            slash < 0 ? meta.id().namespace() : path.substring(0, slash),
            path.substring(slash + 1));
  }

  private static @Nullable ObjectId consumer(Meta meta, JsonNode ref) {
    Kind kind =
        switch (text(ref.path("kind"))) {
          case "Machine" -> Kind.MACHINE;
          case "Metal3Machine" -> Kind.METAL3_MACHINE;
          default -> null;
        };
    String namespace = text(ref.path("namespace"));
    return kind == null
        ? null
        : new ObjectId(
            kind, namespace.isEmpty() ? meta.id().namespace() : namespace, text(ref.path("name")));
  }

  private static Host.Hardware hardware(JsonNode hardware) {
    JsonNode nics = hardware.path("nics");
    return new Host.Hardware(
        text(hardware.path("hostname")),
        text(hardware.path("systemVendor").path("serialNumber")),
        list(nics, nic -> text(nic.path("mac"))),
        list(nics, nic -> text(nic.path("ip"))));
  }
}
