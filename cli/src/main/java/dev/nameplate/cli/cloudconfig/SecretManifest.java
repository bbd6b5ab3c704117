package dev.nameplate.cli.cloudconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nameplate.cloudconfig.source.AnsibleInventory.CaBundle;
import dev.nameplate.process.Failure;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cloud.conf as a Kubernetes Secret. Base64 keeps every byte, whatever YAML would make of it. */
final class SecretManifest {
  private static final Pattern NAME =
      Pattern.compile("(?:([a-z0-9][-a-z0-9]{0,62})/)?([a-z0-9][-.a-z0-9]{0,252})");

  private SecretManifest() {}

  /**
   * @param name with its namespace before a slash, or without for kubectl's current one
   */
  static byte[] of(String name, byte[] conf, Optional<CaBundle> ca) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      throw Failure.badInput(
          "--secret-name takes NAME or NAMESPACE/NAME, in lower-case letters, digits and '-'");
    }
    String manifest =
        "apiVersion: v1\nkind: Secret\nmetadata:\n  name: \""
            + parts.group(2)
            + "\"\n"
            + (parts.group(1) == null ? "" : "  namespace: \"" + parts.group(1) + "\"\n")
            + "type: Opaque\ndata:\n  cloud.conf: "
            + base64(conf)
            + "\n"
            + ca.map(
                    bundle ->
                        "  \"" + key(bundle) + "\": " + base64(bundle.pem().getBytes(UTF_8)) + "\n")
                .orElse("");
    return manifest.getBytes(UTF_8);
  }

  private static String key(CaBundle bundle) {
    String fileName = bundle.path().substring(bundle.path().lastIndexOf('/') + 1);
    return fileName.matches("\\w[-.\\w]*") && !fileName.equals("cloud.conf") ? fileName : "ca.crt";
  }

  private static String base64(byte[] content) {
    return Base64.getEncoder().encodeToString(content);
  }
}
