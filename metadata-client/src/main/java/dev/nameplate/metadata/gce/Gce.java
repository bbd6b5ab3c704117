package dev.nameplate.metadata.gce;

import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.NodeNames;
import dev.nameplate.core.identity.Placement;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.metadata.Inquiry;
import dev.nameplate.metadata.PlatformReader;
import dev.nameplate.metadata.host.Dmi;
import dev.nameplate.metadata.source.Attempt;
import java.net.URI;

/** A Compute Engine instance. */
public final class Gce implements PlatformReader {
  private static final URI IPV6 = URI.create("http://[fd20:ce::254]");
  private static final String INSTANCE = "/computeMetadata/v1/instance/";

  @Override
  public Platform platform() {
    return Platform.GCE;
  }

  @Override
  public boolean isNamedBy(Dmi dmi) {
    return dmi.says("product_name", "Google Compute Engine")
        || dmi.field("product_serial").startsWith("GoogleCloud-");
  }

  @Override
  public Instance.Builder read(Inquiry inquiry) {
    return inquiry.service(Inquiry.LINK_LOCAL, IPV6).read(Gce::fromService);
  }

  /** Key by key, since the recursive listing also holds the instance's secrets. */
  private static Instance.Builder fromService(Attempt service) {
    service.header("Metadata-Flavor", "Google");
    Attempt.Pending id = service.get(INSTANCE + "id");
    Attempt.Pending name = service.get(INSTANCE + "name");
    Attempt.Pending zonePath = service.get(INSTANCE + "zone");
    Attempt.Pending project = service.get("/computeMetadata/v1/project/project-id");
    Attempt.Pending type = service.get(INSTANCE + "machine-type");
    Attempt.Pending internal = service.get(INSTANCE + "network-interfaces/0/ip");
    Attempt.Pending ipv6 = service.get(INSTANCE + "network-interfaces/0/ipv6s");
    Attempt.Pending external =
        service.get(INSTANCE + "network-interfaces/0/access-configs/0/external-ip");
    String instanceName = name.required("name", "[a-z0-9-]+").value();
    String zone =
        lastPart(zonePath.required("zone", "(projects/[^/]+/zones/)?[a-z0-9-]+-[a-z0-9]+").value());
    String projectId = project.required("project-id", "[a-z0-9.:-]+").value();
    Instance.Builder instance =
        Instance.on(Platform.GCE)
            .id(id.required("id", "[0-9]+"))
            .providerId(ProviderId.checked("gce://" + projectId + "/" + zone + "/" + instanceName))
            .name(instanceName, name.source())
            .place(Placement.ZONE, zone, zonePath.source())
            .place(Placement.REGION, zone.substring(0, zone.lastIndexOf('-')), zonePath.source())
            .place(Placement.INSTANCE_TYPE, lastPart(type.optionalText()), type.source())
            .address(NodeAddress.INTERNAL_IP, internal.optionalText())
            .address(NodeAddress.INTERNAL_IP, NodeNames.firstOf(ipv6.optionalText()))
            .address(NodeAddress.EXTERNAL_IP, external.optionalText());
    service.skipped().forEach(instance::finding);
    return instance;
  }

  private static String lastPart(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
