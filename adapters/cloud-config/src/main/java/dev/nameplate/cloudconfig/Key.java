package dev.nameplate.cloudconfig;

import java.util.Set;

/** A key that some reader of cloud.conf knows, or once knew. */
public record Key(String section, String name, ValueType type, ReadBy readBy) {
  private static final Set<String> SECRETS =
      Set.of("password", "trustee-password", "token", "application-credential-secret");

  /** Who reads a key today. */
  public enum ReadBy {
    CONTROLLER,
    CINDER,
    NOBODY
  }

  public boolean isSecret() {
    return SECRETS.contains(name);
  }
}
