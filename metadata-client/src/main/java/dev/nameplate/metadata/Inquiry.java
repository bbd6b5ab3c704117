package dev.nameplate.metadata;

import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.metadata.drive.ConfigDrive;
import dev.nameplate.metadata.host.Dmi;
import dev.nameplate.metadata.host.Host;
import dev.nameplate.metadata.host.Interfaces;
import dev.nameplate.metadata.source.Deadline;
import dev.nameplate.metadata.source.Document;
import dev.nameplate.metadata.source.MetadataService;
import dev.nameplate.metadata.source.Transport;
import dev.nameplate.metadata.source.Unreadable;
import dev.nameplate.process.Failure;
import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a platform may consult, and what the operator said in its stead.
 *
 * @param driveWasNamed whether the operator named the drive, and so chose it as the source
 */
public record Inquiry(
    Host host,
    @Nullable ConfigDrive drive,
    boolean driveWasNamed,
    Transport transport,
    @Nullable URI metadataUrl,
    Deadline deadline,
    @Nullable Sourced<String> instanceId,
    @Nullable Sourced<String> region,
    boolean regionalProviderId) {
  public static final URI LINK_LOCAL = URI.create("http://169.254.169.254");

  public Dmi dmi() {
    return host.dmi();
  }

  /** The service at these endpoints, unless the operator gave another. */
  public MetadataService service(Deadline until, Supplier<Stream<URI>> endpoints) {
    URI given = metadataUrl;
    return new MetadataService(
        transport, given == null ? endpoints : () -> Stream.of(given), until);
  }

  public MetadataService service(URI... endpoints) {
    return service(deadline, () -> Stream.of(endpoints));
  }

  /** The IPv4 address, then its IPv6 twin on each interface in turn. */
  public MetadataService linkLocalService(Deadline until) {
    return service(
        until,
        () ->
            Stream.concat(
                Stream.of(LINK_LOCAL),
                Stream.of(new Interfaces(host))
                    .flatMap(interfaces -> interfaces.uplinks().stream())
                    .flatMap(name -> scoped(name).stream())));
  }

  /** The operator's instance ID, else the SMBIOS UUID. A UUID comes out in lower case. */
  public Sourced<String> givenIdOrUuid(String form) {
    if (instanceId == null) {
      return dmi()
          .uuidAsId()
          .orElseThrow(() -> new Unreadable(Unreadable.Kind.FINAL, dmi().whyNoUuid()));
    }
    if (!instanceId.value().matches(form)) {
      throw Failure.badInput(
          instanceId.source()
              + ": "
              + Instance.quoted(instanceId.value())
              + " is not an instance ID on this platform; check the value");
    }
    return instanceId.with(
        HardwareUuid.parse(instanceId.value()).map(HardwareUuid::value).orElse(instanceId.value()));
  }

  /** The drive's {@code meta_data.json}, for telling platforms apart. */
  public Optional<Document> driveKeys() {
    return Optional.ofNullable(drive).flatMap(ConfigDrive::metaData);
  }

  /** A URI's scope may not hold '-', so an interface goes by its index where it has one. */
  private Optional<URI> scoped(String link) {
    return Stream.of(host.attribute("sys/class/net/" + link + "/ifindex"), link)
        .filter(scope -> scope.matches("[A-Za-z0-9_.]+"))
        .findFirst()
        .map(scope -> URI.create("http://[fe80::a9fe:a9fe%" + scope + "]"));
  }
}
