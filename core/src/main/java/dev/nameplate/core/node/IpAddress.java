package dev.nameplate.core.node;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.util.Optional;

/** One IP address in its canonical text, so that equal addresses are equal values. */
public record IpAddress(String value) {
  private static final IPAddressStringParameters SINGLE_ADDRESS =
      new IPAddressStringParameters.Builder()
          .allowEmpty(false)
          .allowAll(false)
          .allowSingleSegment(false)
          .allowPrefix(false)
          .allowMask(false)
          .allow_inet_aton(false)
          .setRangeOptions(IPAddressStringParameters.RangeParameters.NO_RANGE)
          .toParams();

  /** Empty for anything but a literal address. Never resolves a name. */
  public static Optional<IpAddress> parse(String text) {
    IPAddress address = new IPAddressString(text.strip(), SINGLE_ADDRESS).getAddress();
    if (address == null) {
      return Optional.empty();
    }
    if (address.isIPv6()) {
      address = address.toIPv6().isIPv4Mapped() ? address.toIPv4() : address.toIPv6().removeZone();
    }
    String canonical = address.toCanonicalString();
    // Nearly always the same text, which is then held once.
    return Optional.of(new IpAddress(canonical.equals(text) ? text : canonical));
  }

  public boolean isV6() {
    return value.indexOf(':') >= 0;
  }

  @Override
  public String toString() {
    return value;
  }
}
