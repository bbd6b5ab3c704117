package dev.nameplate.process;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the host's CA bundle, since a native binary would otherwise trust its build machine's. */
public final class HostTrust {
  /** Debian and Alpine, Fedora and RHEL, SUSE, macOS. */
  private static final List<String> BUNDLES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem",
          "/etc/ssl/cert.pem");

  private HostTrust() {}

  /** A PEM file. {@code SSL_CERT_FILE} comes first, as it does for kubectl and curl. */
  public static Optional<Path> bundle(Map<String, String> environment) {
    return Optional.ofNullable(environment.get("SSL_CERT_FILE"))
        .filter(file -> !file.isEmpty())
        .map(Path::of)
        .or(() -> BUNDLES.stream().map(Path::of).filter(Files::isReadable).findFirst());
  }
}
