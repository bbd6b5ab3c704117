package dev.nameplate.core.node;

/** The keys that Nameplate's programs and their users agree on. */
public final class WellKnown {
  /** On a Machine: an administrator's word on which Node it is. */
  public static final String NODE_NAME = "nameplate.dev/node-name";

  /** On a MachineSet, Machine or NodePolicy: consent to disruptive changes. */
  public static final String ALLOW_DISRUPTION = "nameplate.dev/allow-disruption";

  /** Node label: the serial number that the agent read, passed through {@link Labels#sanitize}. */
  public static final String SERIAL = "nameplate.dev/serial";

  /** Node label: the MAC address of the first physical interface, as {@code 52-54-00-ab-cd-ef}. */
  public static final String MAC = "nameplate.dev/mac";

  /** Node label: the UID of the BareMetalHost, as Metal3 defines it. */
  public static final String METAL3_UUID = "metal3.io/uuid";

  private WellKnown() {}
}
