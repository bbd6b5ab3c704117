package dev.nameplate.e2e.bench;

import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.metadata.FakeMetadata;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The agent, against a metadata service on loopback and a root folder of its own. */
final class OnTheNode {
  private static final String CLOUD_INIT = "cloud-init's reader";
  private static final String ID = Workload.instanceId(0);
  private static final String CURL = "curl piped to jq";

  /** Where {@code CLOUD_INIT_READER} looks for the metadata service. */
  private static final int PORT = 8776;

  private OnTheNode() {}

  static void identify(Settings settings, Report report) {
    Path root = new FakeHost(Scratch.folder("host")).openStack(ID).hostName("worker-0").root();
    int port = settings.cloudInitReader().isPresent() ? PORT : 0;
    Trials trials;
    try (FakeMetadata metadata =
        FakeMetadata.startOn(InetAddress.getLoopbackAddress(), port).openStack(ID, "worker-0")) {
      metadata.serve("/openstack", "latest\n");
      Path agent = Programs.path("nameplate-agent");
      String document = metadata.url() + FakeMetadata.OPENSTACK_DOCUMENT;
      trials =
          Trials.ofOurs(
                  Timed.command(
                      ID, agent, "identify", "--root", root, "--metadata-url", metadata.url()))
              .add(CURL, Timed.command(ID, "sh", "-c", "curl -fsS " + document + " | jq -r .uuid"));
      settings
          .cloudInitReader()
          .ifPresent(reader -> trials.add(CLOUD_INIT, Timed.command(ID, "sh", "-c", reader)));
      trials.warmUp().repeat(settings.shortRuns());
    }
    String work = "nameplate-agent identify on OpenStack";
    report.compare(work, trials, Measure.TIME, CLOUD_INIT, 0.1);
    report.compare(work, trials, Measure.TIME, CURL, 1.3);
  }

  /** A first boot, with a new root each time. */
  static void apply(Settings settings, Report report) {
    platforms()
        .forEach(
            (platform, setUp) -> {
              try (FakeMetadata metadata = FakeMetadata.start()) {
                Trials.Run firstBoot =
                    () -> {
                      FakeHost host =
                          new FakeHost(Scratch.folder("host"))
                              .hostName("worker-0")
                              .dmi("product_uuid", ID);
                      setUp.accept(host, metadata);
                      return Timed.command(
                              "state/identity.json",
                              Programs.path("nameplate-agent"),
                              "apply",
                              "--kubelet=kubeadm",
                              "--platform=" + platform,
                              "--root=" + host.root(),
                              "--metadata-url=" + metadata.url())
                          .measure();
                    };
                report.time(
                    "apply on " + platform,
                    1,
                    Trials.ofOurs(firstBoot).repeat(settings.shortRuns()));
              }
            });
  }

  private static Map<String, BiConsumer<FakeHost, FakeMetadata>> platforms() {
    Map<String, BiConsumer<FakeHost, FakeMetadata>> all = new TreeMap<>();
    Stream.of("baremetal", "ovirt", "vsphere")
        .forEach(firmwareOnly -> all.put(firmwareOnly, (host, metadata) -> {}));
    all.put("openstack", (host, metadata) -> metadata.openStack(ID, "worker-0"));
    all.put(
        "aws", (host, metadata) -> metadata.aws("i-0123456789abcdef0", "eu-west-1a", "worker-0"));
    all.put(
        "hetzner",
        (host, metadata) ->
            metadata.serve("/hetzner/v1/metadata", "instance-id: 42\nhostname: worker-0\n"));
    all.put(
        "gce",
        (host, metadata) ->
            metadata
                .serve("/computeMetadata/v1/instance/id", "42")
                .serve("/computeMetadata/v1/instance/name", "worker-0")
                .serve("/computeMetadata/v1/instance/zone", "projects/1/zones/europe-west1-b")
                .serve("/computeMetadata/v1/project/project-id", "example"));
    all.put(
        "azure",
        (host, metadata) ->
            metadata.serve(
                "/metadata/instance",
                """
                {"compute": {"vmId": "%s", "name": "worker-0", "location": "westeurope", "zone": "1", "resourceId":
                  "/subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachines/worker-0"}}
                """
                    .formatted(ID)));
    all.put(
        "kubevirt",
        (host, metadata) -> host.configDrive("{\"instance_id\": \"worker-0.default\"}"));
    all.put(
        "metal3",
        (host, metadata) ->
            host.configDrive(
                "{\"uuid\": \"%s\", \"metal3-namespace\": \"metal3\", \"metal3-name\": \"worker-0\"}"
                    .formatted(ID)));
    return all;
  }
}
