package dev.nameplate.core.node;

/** A name that the API server accepts for a Node: a DNS subdomain. */
public record NodeName(String value) {
  public NodeName {
    if (!DnsNames.isSubdomain(value)) {
      throw new IllegalArgumentException(
          "'"
              + value
              + "' is not a legal node name; keep it short, and use only lower-case letters,"
              + " digits, '-' and '.', with a letter or digit at each end of each part");
    }
  }

  @Override
  public String toString() {
    return value;
  }
}
