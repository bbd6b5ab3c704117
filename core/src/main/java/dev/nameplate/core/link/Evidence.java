package dev.nameplate.core.link;

/** One reason for or against a link. */
public record Evidence(Signal signal, String detail) {
  public enum Weight {
    STRONG,
    WEAK,
    /** Worth showing, and proves nothing. */
    NONE,
    /** Cancels weak evidence. */
    VETO,
    /** Cancels all evidence. */
    CONTRADICTION
  }

  public enum Signal {
    DECLARED(Weight.STRONG, "an administrator named the Node"),
    PROVIDER_ID(Weight.STRONG, "the providerIDs name one instance"),
    SYSTEM_UUID(Weight.STRONG, "the systemUUID is the instance's"),
    HOST_UID(Weight.STRONG, "the label metal3.io/uuid is the host's UID"),
    SERIAL(Weight.STRONG, "the serial number is the host's"),
    MAC(Weight.STRONG, "the MAC address is the host's"),
    ADDRESS(Weight.WEAK, "they share an InternalIP"),
    NAME(Weight.WEAK, "they share a name"),
    NAME_FROM_ADDRESS(Weight.NONE, "they share a name that is only the address again"),
    NODE_REF(Weight.NONE, "nodeRef names the Node"),
    DUPLICATED_ID(Weight.NONE, "they share a hardware ID that others have too"),
    OTHER_HARDWARE(Weight.VETO, "the Node reports other hardware"),
    OTHER_PROVIDER_ID(Weight.CONTRADICTION, "the providerIDs name different instances"),
    OTHER_DECLARED(Weight.CONTRADICTION, "an administrator named another Node");

    private final Weight weight;
    private final String meaning;

    Signal(Weight weight, String meaning) {
      this.weight = weight;
      this.meaning = meaning;
    }

    public Weight weight() {
      return weight;
    }
  }

  @Override
  public String toString() {
    return signal.meaning + " (" + detail + ")";
  }
}
