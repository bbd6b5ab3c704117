package dev.nameplate.e2e.objects;

/** The kinds of object that scenarios make, each with the least that its CRD requires. */
public enum Type {
  NODE("v1", "Node", "nodes", "", "status: {conditions: [{type: Ready, status: 'True'}]}"),
  MACHINE("machine.openshift.io/v1beta1", "Machine", "machines", Type.MACHINE_API, "spec: {}"),
  MACHINE_SET(
      "machine.openshift.io/v1beta1",
      "MachineSet",
      "machinesets",
      Type.MACHINE_API,
      "spec: {selector: {}}"),
  HOST(
      "metal3.io/v1alpha1",
      "BareMetalHost",
      "baremetalhosts",
      Type.MACHINE_API,
      "spec: {online: true}"),
  HARDWARE_DATA("metal3.io/v1alpha1", "HardwareData", "hardwaredata", Type.MACHINE_API, "spec: {}"),
  POOL(
      "machineconfiguration.openshift.io/v1",
      "MachineConfigPool",
      "machineconfigpools",
      "",
      "spec: {}"),
  POLICY("nameplate.dev/v1alpha1", "NodePolicy", "nodepolicies", "", "{}"),
  CAPI_MACHINE(
      "cluster.x-k8s.io/v1beta2",
      "Machine",
      "machines",
      Type.MACHINE_API,
      "spec: {clusterName: prod, bootstrap: {dataSecretName: join}, infrastructureRef: {apiGroup:"
          + " infrastructure.cluster.x-k8s.io, kind: OtherMachine, name: other}}"),
  CAPI_MACHINE_V1BETA1(
      "cluster.x-k8s.io/v1beta1",
      "Machine",
      "machines",
      Type.MACHINE_API,
      "spec: {clusterName: prod, bootstrap: {dataSecretName: join}, infrastructureRef: {kind:"
          + " OtherMachine, name: other}}"),
  METAL3_MACHINE(
      "infrastructure.cluster.x-k8s.io/v1beta2",
      "Metal3Machine",
      "metal3machines",
      Type.MACHINE_API,
      "spec: {image: {url: 'http://192.0.2.1/node.raw', checksum: 'http://192.0.2.1/node.sum'}}"),
  REQUEST(
      "certificates.k8s.io/v1",
      "CertificateSigningRequest",
      "certificatesigningrequests",
      "",
      "{}"),
  LEASE("coordination.k8s.io/v1", "Lease", "leases", "kube-system", "{}");

  public static final String MACHINE_API = "openshift-machine-api";

  final String apiVersion;
  final String kind;
  final String plural;
  final String namespace;
  final String least;

  Type(String apiVersion, String kind, String plural, String namespace, String least) {
    this.apiVersion = apiVersion;
    this.kind = kind;
    this.plural = plural;
    this.namespace = namespace;
    this.least = least;
  }

  public String collection() {
    return (apiVersion.contains("/") ? "/apis/" : "/api/")
        + apiVersion
        + (namespace.isEmpty() ? "" : "/namespaces/" + namespace)
        + "/"
        + plural;
  }
}
