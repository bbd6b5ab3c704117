package dev.nameplate.core.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nameplate.core.node.DnsNames;
import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.NodeName;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes names that kubelet can register under. */
public final class NodeNames {
  /** Kubelet copies its name into the label {@code kubernetes.io/hostname}. */
  public static final int MAX_LENGTH = Labels.MAX_VALUE_LENGTH;

  private static final int DIGEST_BYTES = 4;
  private static final Pattern PLACEHOLDER =
      Pattern.compile("|\\(none\\)|localhost[46]?|ip6-localhost|ip6-loopback");

  private NodeNames() {}

  /**
   * The node name for an instance's or host's name; empty for a placeholder. Case and a trailing
   * dot aside, a name that has to change ends in a digest of the original, so that {@code a_b} and
   * {@code a-b} stay two nodes.
   */
  public static Optional<NodeName> derive(String instanceName) {
    String name = DnsNames.canonical(instanceName);
    if (isPlaceholder(name)) {
      return Optional.empty();
    }
    if (name.length() <= MAX_LENGTH && DnsNames.isSubdomain(name)) {
      return Optional.of(new NodeName(name));
    }
    String plain = name.replaceAll("[^a-z0-9]+", "-").replaceFirst("^-", "");
    String stem =
        plain
            .substring(0, Math.min(plain.length(), MAX_LENGTH - 1 - 2 * DIGEST_BYTES))
            .replaceFirst("-$", "");
    return Optional.of(new NodeName((stem.isEmpty() ? "node" : stem) + "-" + digest(name)));
  }

  /**
   * A name that an operator chose, in lower case as kubelet registers it.
   *
   * @throws IllegalArgumentException if it would have to change in any other way
   */
  public static NodeName explicit(String text) {
    NodeName name = new NodeName(DnsNames.canonical(text));
    if (isPlaceholder(name.value())) {
      throw new IllegalArgumentException(
          "'" + name + "' is a placeholder that many machines share; choose a name of its own");
    }
    if (name.value().length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "'%s' has %d characters, and kubelet cannot register a name longer than %d; choose a shorter one"
              .formatted(name, name.value().length(), MAX_LENGTH));
    }
    return name;
  }

  /** DHCP hands out one name for each search domain, with spaces between them. */
  public static String firstOf(String hostNames) {
    return hostNames.strip().split("\\s+", 2)[0];
  }

  private static boolean isPlaceholder(String name) {
    return PLACEHOLDER.matcher(DnsNames.firstLabel(name)).matches();
  }

  private static String digest(String name) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(name.getBytes(UTF_8));
      return HexFormat.of().formatHex(digest, 0, DIGEST_BYTES);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
