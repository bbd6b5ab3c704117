package dev.nameplate.cloudconfig;

import dev.nameplate.cloudconfig.Key.ReadBy;
import dev.nameplate.cloudconfig.gcfg.Section;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sections and keys of cloud-provider-openstack, and those that it has dropped. */
public final class Keys {
  static final String CLASS_SECTION = "LoadBalancerClass";

  private static final String SUBNETS =
      "floating-network-id floating-subnet-id floating-subnet floating-subnet-tags network-id"
          + " subnet-id member-subnet-id";

  private static final List<Key> ALL =
      Stream.of(
              current(
                  "Global",
                  ValueType.TEXT,
                  "auth-url username user-id password application-credential-id"
                      + " application-credential-name application-credential-secret token trust-id"
                      + " trustee-id trustee-password tenant-id tenant-name domain-id domain-name"
                      + " tenant-domain-id tenant-domain-name user-domain-id user-domain-name"
                      + " region os-endpoint-type ca-file cafilecontents cert-file key-file"
                      + " tls-insecure clouds-file cloud"),
              current("Global", ValueType.BOOLEAN, "use-clouds"),
              removed("Global", ValueType.TEXT, "secret-name secret-namespace kubeconfig-path"),
              current(
                  "LoadBalancer",
                  ValueType.TEXT,
                  SUBNETS
                      + " lb-version lb-method lb-provider node-selector flavor-id"
                      + " availability-zone ingress-hostname-suffix container-store"
                      + " default-tls-container-ref"),
              current(
                  "LoadBalancer",
                  ValueType.BOOLEAN,
                  "enabled create-monitor manage-security-groups internal-lb cascade-delete"
                      + " enable-ingress-hostname provider-requires-serial-api-calls"),
              current("LoadBalancer", ValueType.DURATION, "monitor-delay monitor-timeout"),
              current(
                  "LoadBalancer", ValueType.COUNT, "monitor-max-retries monitor-max-retries-down"),
              current("LoadBalancer", ValueType.INTEGER, "max-shared-lb"),
              current("LoadBalancer", ValueType.INTERNAL, "lbclasses"),
              removed("LoadBalancer", ValueType.BOOLEAN, "use-octavia"),
              current(CLASS_SECTION, ValueType.TEXT, SUBNETS),
              current("Networking", ValueType.BOOLEAN, "ipv6-support-disabled"),
              current("Networking", ValueType.LIST, "public-network-name internal-network-name"),
              current("Networking", ValueType.TEXT, "address-sort-order"),
              current("Route", ValueType.TEXT, "router-id"),
              current("Metadata", ValueType.TEXT, "search-order"),
              current("Metadata", ValueType.DURATION, "request-timeout"),
              keys("BlockStorage", ValueType.INTEGER, ReadBy.CINDER, "node-volume-attach-limit"),
              keys(
                  "BlockStorage",
                  ValueType.BOOLEAN,
                  ReadBy.CINDER,
                  "ignore-volume-az rescan-on-resize ignore-volume-microversion"),
              removed("BlockStorage", ValueType.TEXT, "bs-version"),
              removed("BlockStorage", ValueType.BOOLEAN, "trust-device-path"))
          .flatMap(keys -> keys)
          .toList();

  private static final Map<String, Key> BY_PATH =
      ALL.stream()
          .collect(Collectors.toMap(key -> fold(key.section() + "." + key.name()), key -> key));
  private static final List<String> SECTIONS = ALL.stream().map(Key::section).distinct().toList();

  private Keys() {}

  /** In the order that files are written in. */
  public static List<Key> all() {
    return ALL;
  }

  static List<String> sections() {
    return SECTIONS;
  }

  public static Optional<Key> find(String section, String name) {
    return Optional.ofNullable(BY_PATH.get(fold(section + "." + name)));
  }

  /** The section under its usual spelling, if any reader takes a header of this form. */
  static Optional<Section> known(Section section) {
    String folded = fold(section.name());
    return SECTIONS.stream()
        .filter(name -> fold(name).equals(folded))
        .filter(
            name ->
                section.subsection().isEmpty()
                    || name.equals(CLASS_SECTION)
                    || name.equals(Section.GLOBAL.name()))
        .findFirst()
        .map(name -> new Section(name, section.subsection()));
  }

  /** Only the Cinder CSI driver reads {@code [Global "name"]}. */
  static ReadBy readBy(Section section, Key key) {
    boolean namedGlobal = !section.subsection().isEmpty() && !key.section().equals(CLASS_SECTION);
    return namedGlobal && key.readBy() == ReadBy.CONTROLLER ? ReadBy.CINDER : key.readBy();
  }

  /** Go's case folding, in which the long s is an s and the Kelvin sign a k. */
  private static String fold(String name) {
    return name.replace('\u017f', 's').toLowerCase(Locale.ROOT);
  }

  private static Stream<Key> current(String section, ValueType type, String names) {
    return keys(section, type, ReadBy.CONTROLLER, names);
  }

  private static Stream<Key> removed(String section, ValueType type, String names) {
    return keys(section, type, ReadBy.NOBODY, names);
  }

  private static Stream<Key> keys(String section, ValueType type, ReadBy readBy, String names) {
    return Arrays.stream(names.split(" ", -1)).map(name -> new Key(section, name, type, readBy));
  }
}
