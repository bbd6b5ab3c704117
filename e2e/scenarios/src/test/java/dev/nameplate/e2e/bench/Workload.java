package dev.nameplate.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** The objects of a cluster on OpenStack with one MachineSet. Number {@code i} is one machine. */
final class Workload {
  static final String NAMESPACE = "openshift-machine-api";
  static final String ROLE = "node-role.kubernetes.io/infra";
  static final String NODES = "/api/v1/nodes";
  private static final String MACHINE_API =
      "/apis/machine.openshift.io/v1beta1/namespaces/" + NAMESPACE;
  static final String MACHINES = MACHINE_API + "/machines";
  static final String MACHINE_SETS = MACHINE_API + "/machinesets";
  private static final int IMAGES = 30;

  private Workload() {}

  static String name(int i) {
    return String.format(Locale.ROOT, "worker-%06d", i);
  }

  static String uuid(String of, int i) {
    return UUID.nameUUIDFromBytes((of + i).getBytes(UTF_8)).toString();
  }

  static String instanceId(int i) {
    return uuid("instance", i);
  }

  static String address(int i) {
    return "10." + (1 + (i >> 16)) + "." + ((i >> 8) & 255) + "." + (i & 255);
  }

  static ObjectNode node(int i) {
    ObjectNode node =
        Api.parse(
            """
            {"apiVersion": "v1", "kind": "Node",
             "metadata": {"name": "%1$s",
               "labels": {"kubernetes.io/hostname": "%1$s", "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64",
                 "topology.kubernetes.io/zone": "nova", "node.kubernetes.io/instance-type": "m1.large"},
               "annotations": {"volumes.kubernetes.io/controller-managed-attach-detach": "true"}},
             "spec": {"providerID": "openstack:///%2$s"},
             "status": {"addresses": [{"type": "InternalIP", "address": "%3$s"}, {"type": "Hostname", "address": "%1$s"}],
               "capacity": {"cpu": "8", "memory": "32Gi", "pods": "250"},
               "allocatable": {"cpu": "7500m", "memory": "31Gi", "pods": "250"},
               "nodeInfo": {"systemUUID": "%2$s", "machineID": "%4$s", "bootID": "%5$s", "kubeletVersion": "v1.34.3",
                 "operatingSystem": "linux", "architecture": "amd64", "containerRuntimeVersion": "cri-o://1.34.1"}}}
            """
                .formatted(
                    name(i),
                    instanceId(i),
                    address(i),
                    uuid("os", i).replace("-", ""),
                    uuid("boot", i)));
    node.withObject("/status").set("conditions", conditions(Instant.now()));
    ArrayNode images = node.withArray("/status/images");
    for (int image = 0; image < IMAGES; image++) {
      String repository = "registry.example.com/platform/service-" + image;
      images
          .addObject()
          .put("sizeBytes", 50_000_000 + image)
          .putArray("names")
          .add(repository + "@sha256:" + uuid("image", image).replace("-", "").repeat(2))
          .add(repository + ":v1." + image);
    }
    return node;
  }

  /** What kubelet sends when nothing has changed. */
  static String heartbeat(Instant at) {
    ArrayNode conditions = conditions(at);
    conditions.forEach(condition -> ((ObjectNode) condition).retain("type", "lastHeartbeatTime"));
    return "{\"status\":{\"conditions\":" + conditions + "}}";
  }

  static ObjectNode machineSet() {
    return Api.parse(
        """
        {"apiVersion": "machine.openshift.io/v1beta1", "kind": "MachineSet",
         "metadata": {"namespace": "%s", "name": "infra"},
         "spec": {"selector": {"matchLabels": {"machine.openshift.io/cluster-api-machineset": "infra"}},
           "template": {"metadata": {"labels": {"machine.openshift.io/cluster-api-machineset": "infra"}},
             "spec": {"metadata": {"labels": {"%s": ""}}}}}}
        """
            .formatted(NAMESPACE, ROLE));
  }

  static ObjectNode machine(int i, String machineSetUid) {
    return Api.parse(
        """
        {"apiVersion": "machine.openshift.io/v1beta1", "kind": "Machine",
         "metadata": {"namespace": "%1$s", "name": "%2$s",
           "labels": {"machine.openshift.io/cluster-api-machineset": "infra"},
           "ownerReferences": [{"apiVersion": "machine.openshift.io/v1beta1", "kind": "MachineSet",
             "name": "infra", "uid": "%3$s", "controller": true}]},
         "spec": {"providerID": "openstack:///%4$s", "metadata": {"labels": {"%5$s": ""}},
           "providerSpec": {"value": {"apiVersion": "machine.openshift.io/v1alpha1", "kind": "OpenstackProviderSpec",
             "flavor": "m1.large", "image": "rhcos", "cloudName": "openstack"}}},
         "status": {"phase": "Provisioned", "addresses": [{"type": "InternalIP", "address": "%6$s"},
           {"type": "InternalDNS", "address": "%2$s"}]}}
        """
            .formatted(NAMESPACE, name(i), machineSetUid, instanceId(i), ROLE, address(i)));
  }

  /** The first of the two merge patches that link a Node. */
  static String nodePatch(int i) {
    return """
    {"metadata": {"labels": {"%s": ""}, "annotations": {"machine.openshift.io/machine": "%s/%s"}}}\
    """
        .formatted(ROLE, NAMESPACE, name(i));
  }

  /** The second, for the Machine's status. */
  static String machinePatch(int i, String nodeUid) {
    return """
    {"status": {"lastUpdated": "%s", "nodeRef": {"kind": "Node", "name": "%s", "uid": "%s"}}}\
    """
        .formatted(time(Instant.now()), name(i), nodeUid);
  }

  static String time(Instant instant) {
    return instant.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  private static ArrayNode conditions(Instant at) {
    ArrayNode conditions = Api.JSON.createArrayNode();
    for (String type : List.of("MemoryPressure", "DiskPressure", "PIDPressure", "Ready")) {
      conditions
          .addObject()
          .put("type", type)
          .put("status", type.equals("Ready") ? "True" : "False")
          .put("reason", "Kubelet" + type)
          .put("message", "kubelet is posting its status")
          .put("lastHeartbeatTime", time(at))
          .put("lastTransitionTime", time(at));
    }
    return conditions;
  }
}
