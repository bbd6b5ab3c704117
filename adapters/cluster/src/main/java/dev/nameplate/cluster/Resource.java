package dev.nameplate.cluster;

import dev.nameplate.core.cluster.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Where each kind of object lives in the Kubernetes API. */
public enum Resource {
  NODES(Kind.NODE, "", "nodes", "v1"),
  MACHINES(Kind.MACHINE, "machine.openshift.io", "machines", "v1beta1"),
  MACHINE_SETS(Kind.MACHINE_SET, "machine.openshift.io", "machinesets", "v1beta1"),
  HOSTS(Kind.HOST, "metal3.io", "baremetalhosts", "v1alpha1"),
  HARDWARE_DATA(Kind.HARDWARE_DATA, "metal3.io", "hardwaredata", "v1alpha1"),
  POOLS(Kind.POOL, "machineconfiguration.openshift.io", "machineconfigpools", "v1"),
  CAPI_MACHINES(Kind.CAPI_MACHINE, "cluster.x-k8s.io", "machines", "v1beta2", "v1beta1"),
  CAPI_CLUSTERS(Kind.CAPI_CLUSTER, "cluster.x-k8s.io", "clusters", "v1beta2", "v1beta1"),
  METAL3_MACHINES(
      Kind.METAL3_MACHINE,
      "infrastructure.cluster.x-k8s.io",
      "metal3machines",
      "v1beta2",
      "v1beta1"),
  METAL3_CLUSTERS(
      Kind.METAL3_CLUSTER,
      "infrastructure.cluster.x-k8s.io",
      "metal3clusters",
      "v1beta2",
      "v1beta1"),
  POLICIES(Kind.POLICY, "nameplate.dev", "nodepolicies", "v1alpha1"),
  POLICY_DEFINITION(
      Kind.POLICY_DEFINITION, "apiextensions.k8s.io", "customresourcedefinitions", "v1"),
  RECORDS(Kind.RECORDS, "", "configmaps", "v1"),
  CERTIFICATE_REQUESTS(
      Kind.CERTIFICATE_REQUEST, "certificates.k8s.io", "certificatesigningrequests", "v1"),
  LEASES(Kind.LEASE, "coordination.k8s.io", "leases", "v1"),
  /** Read from dumps, and listed once when a Node waits for a cloud controller. Never watched. */
  PODS(Kind.POD, "", "pods", "v1");

  private final Kind kind;
  private final String group;
  private final String plural;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> versions;

  Resource(Kind kind, String group, String plural, String... versions) {
    this.kind = kind;
    this.group = group;
    this.plural = plural;
    this.versions = List.of(versions);
  }

  public static Resource of(Kind kind) {
    return Arrays.stream(values())
        .filter(resource -> resource.kind == kind)
        .findFirst()
        .orElseThrow();
  }

  /** The resource that an object's {@code apiVersion} and {@code kind} name, if we read it. */
  public static Optional<Resource> of(String apiVersion, String kind) {
    String group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    return Arrays.stream(values())
        .filter(resource -> resource.group.equals(group) && resource.kind.label().equals(kind))
        .findFirst();
  }

  public Kind kind() {
    return kind;
  }

  public String plural() {
    return plural;
  }

  public boolean isBuiltIn() {
    return group.isEmpty() || group.endsWith(".k8s.io");
  }

  /** Best first. */
  public List<String> apiVersions() {
    return versions.stream()
        .map(version -> group.isEmpty() ? version : group + "/" + version)
        .toList();
  }

  /** The URL path of the collection, in one namespace or, if that is empty, in all. */
  public String path(String apiVersion, String namespace) {
    return (group.isEmpty() ? "/api/" : "/apis/")
        + apiVersion
        + (namespace.isEmpty() ? "" : "/namespaces/" + namespace)
        + "/"
        + plural;
  }

  /** As RBAC rules and kubectl name it. */
  @Override
  public String toString() {
    return group.isEmpty() ? plural : plural + "." + group;
  }
}
