package dev.nameplate.core.cluster;

/** The kinds of object that the rules read. */
public enum Kind {
  NODE("Node"),
  MACHINE("Machine"),
  MACHINE_SET("MachineSet"),
  CAPI_MACHINE("Machine"),
  CAPI_CLUSTER("Cluster"),
  METAL3_MACHINE("Metal3Machine"),
  METAL3_CLUSTER("Metal3Cluster"),
  HOST("BareMetalHost"),
  HARDWARE_DATA("HardwareData"),
  POOL("MachineConfigPool"),
  POLICY("NodePolicy"),
  POLICY_DEFINITION("CustomResourceDefinition"),
  RECORDS("ConfigMap"),
  CERTIFICATE_REQUEST("CertificateSigningRequest"),
  LEASE("Lease"),
  POD("Pod"),
  INSTANCE("Instance");

  private final String label;

  Kind(String label) {
    this.label = label;
  }

  /** The object's {@code kind}. */
  public String label() {
    return label;
  }
}
