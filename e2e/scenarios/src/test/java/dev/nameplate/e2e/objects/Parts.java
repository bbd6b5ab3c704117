package dev.nameplate.e2e.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/** The fragments that scenarios build objects from. */
public final class Parts {
  public static final String INFRA = "node-role.kubernetes.io/infra";
  public static final String STARTUP_TAINT =
      "startup-taint.cluster-autoscaler.kubernetes.io/nameplate";
  public static final String CONSENT =
      "metadata: {annotations: {nameplate.dev/allow-disruption: 'true'}}";

  /** Clears the Ready condition that a Node otherwise has. */
  public static final String NOT_READY = "status: {conditions: null}";

  private Parts() {}

  /** The same for the same name, and different for any other. */
  public static String uuid(String name) {
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
  }

  public static String providerId(String id) {
    return "spec: {providerID: '" + id + "'}";
  }

  public static String onOpenStack(String server) {
    return providerId("openstack:///" + uuid(server));
  }

  public static String systemUuid(String uuid) {
    return "status: {nodeInfo: {systemUUID: '" + uuid + "'}}";
  }

  public static String address(String type, String address) {
    return "status: {addresses: [{type: " + type + ", address: '" + address + "'}]}";
  }

  public static String ip(String address) {
    return address("InternalIP", address);
  }

  /** A null value removes the label, in a patch. */
  public static String label(String key, String value) {
    return "metadata: {labels: {'"
        + key
        + "': "
        + (value == null ? "null" : "'" + value + "'")
        + "}}";
  }

  public static String annotation(String key, String value) {
    return "metadata: {annotations: {'" + key + "': '" + value + "'}}";
  }

  /** On a Node, or what a Machine or policy wants on one. */
  public static String taint(String key, String value, String effect) {
    return "spec: {taints: [{key: '" + key + "', value: '" + value + "', effect: " + effect + "}]}";
  }

  /** What a Machine wants on its Node. */
  public static String declares(String key, String value) {
    return "spec: {" + label(key, value) + "}";
  }

  /** Puts a Machine's fragment into a MachineSet. */
  public static String template(String part) {
    return "spec: {template: {" + part + "}}";
  }

  public static String ownedBy(Item set) {
    return "metadata: {ownerReferences: [{apiVersion: machine.openshift.io/v1beta1, kind: MachineSet, controller: true, name: %s, uid: '%s'}]}"
        .formatted(set.name(), set.uid());
  }

  /** The status of a BareMetalHost, with the fields that its CRD requires. */
  public static String hostState(String state) {
    return "status: {errorCount: 0, errorMessage: '', operationalStatus: OK, poweredOn: true,"
        + " provisioning: {ID: '', state: '"
        + state
        + "'}}";
  }

  public static String consumedBy(String kind, String name) {
    return "spec: {consumerRef: {kind: %s, namespace: %s, name: %s}}"
        .formatted(kind, Type.MACHINE_API, name);
  }
}
