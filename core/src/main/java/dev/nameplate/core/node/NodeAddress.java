package dev.nameplate.core.node;

/** An entry of a Node's or Machine's {@code status.addresses}. */
public record NodeAddress(String type, String address) {
  public static final String INTERNAL_IP = "InternalIP";
  public static final String EXTERNAL_IP = "ExternalIP";
  public static final String HOSTNAME = "Hostname";
  public static final String INTERNAL_DNS = "InternalDNS";
  public static final String EXTERNAL_DNS = "ExternalDNS";

  public boolean isIp() {
    return type.equals(INTERNAL_IP) || type.equals(EXTERNAL_IP);
  }
}
