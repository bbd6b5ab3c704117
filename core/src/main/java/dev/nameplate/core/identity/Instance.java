package dev.nameplate.core.identity;

import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.core.node.IpAddress;
import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a platform tells a machine about itself.
 *
 * @param name what the platform calls it, as free text
 * @param providerIdDoubt why the providerID cannot be relied on, if it cannot
 * @param labels hardware facts that the controller links by
 */
public record Instance(
    Platform platform,
    @Nullable Sourced<String> id,
    @Nullable Sourced<String> name,
    @Nullable ProviderId providerId,
    @Nullable String providerIdDoubt,
    Map<Placement, Sourced<String>> placement,
    List<NodeAddress> addresses,
    Map<String, String> labels,
    List<Finding> findings) {

  public static Builder on(Platform platform) {
    return new Builder(platform);
  }

  /** Whether two instance IDs name one machine, in any case and either byte order. */
  public static boolean sameId(String one, String other) {
    return one.equalsIgnoreCase(other)
        || HardwareUuid.parse(one)
            .flatMap(uuid -> HardwareUuid.parse(other).map(uuid::sameMachine))
            .orElse(false);
  }

  /** Collects a platform's answers. An optional value that is unfit never costs the identity. */
  public static final class Builder {
    private final Platform platform;
    private final Map<Placement, Sourced<String>> placement = new EnumMap<>(Placement.class);
    private final Set<NodeAddress> addresses = new LinkedHashSet<>();
    private final Map<String, String> labels = new TreeMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private @Nullable Sourced<String> id;
    private @Nullable Sourced<String> name;
    private @Nullable ProviderId providerId;
    private @Nullable String providerIdDoubt;

    private Builder(Platform platform) {
      this.platform = platform;
    }

    public Builder id(Sourced<String> id) {
      this.id = id;
      return this;
    }

    public Builder name(String name, String source) {
      if (!name.isBlank()) {
        this.name = new Sourced<>(name, source);
      }
      return this;
    }

    public Builder providerId(ProviderId providerId) {
      this.providerId = providerId;
      return this;
    }

    public Builder doubtProviderId(String why) {
      this.providerIdDoubt = why;
      return this;
    }

    public Builder place(Placement kind, String text, String source) {
      String value = Labels.sanitize(text.substring(0, Math.min(text.length(), 1024)));
      if (!value.isEmpty()) {
        placement.put(kind, new Sourced<>(value, source));
      }
      if (!value.equals(text.strip())) {
        findings.add(
            AgentCode.VALUE_ADJUSTED.info(
                "the %s %s from %s is not a legal label value, so it is %s"
                    .formatted(
                        kind.field(),
                        quoted(text),
                        source,
                        value.isEmpty() ? "left out" : "used as '" + value + "'"),
                "select nodes by the value shown"));
      }
      return this;
    }

    public Builder address(String type, String text) {
      Optional<IpAddress> address = text.isBlank() ? Optional.empty() : IpAddress.parse(text);
      address.ifPresent(ip -> addresses.add(new NodeAddress(type, ip.value())));
      if (address.isEmpty() && !text.isBlank()) {
        findings.add(
            AgentCode.VALUE_ADJUSTED.info(
                "the platform gives " + quoted(text) + " as an address, so it is left out",
                "check the instance's metadata"));
      }
      return this;
    }

    public Builder label(String key, String value) {
      labels.put(key, value);
      return this;
    }

    public Builder finding(Finding finding) {
      findings.add(finding);
      return this;
    }

    public Instance build() {
      return new Instance(
          platform,
          id,
          name,
          providerId,
          providerIdDoubt,
          Map.copyOf(placement),
          List.copyOf(addresses),
          Map.copyOf(labels),
          List.copyOf(findings));
    }
  }

  /** Text from a platform, cut to a length that suits a message. */
  public static String quoted(String text) {
    return "'" + (text.length() > 80 ? text.substring(0, 80) + "..." : text) + "'";
  }
}
