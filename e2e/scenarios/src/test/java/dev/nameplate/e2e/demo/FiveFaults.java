package dev.nameplate.e2e.demo;

import static dev.nameplate.e2e.objects.Parts.INFRA;
import static dev.nameplate.e2e.objects.Parts.consumedBy;
import static dev.nameplate.e2e.objects.Parts.declares;
import static dev.nameplate.e2e.objects.Parts.hostState;
import static dev.nameplate.e2e.objects.Parts.ip;
import static dev.nameplate.e2e.objects.Parts.ownedBy;
import static dev.nameplate.e2e.objects.Parts.providerId;
import static dev.nameplate.e2e.objects.Parts.systemUuid;
import static dev.nameplate.e2e.objects.Parts.template;
import static dev.nameplate.e2e.objects.Parts.uuid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.e2e.objects.Api;
import dev.nameplate.e2e.objects.Item;
import dev.nameplate.e2e.objects.Type;
import dev.nameplate.testbed.Chart;
import dev.nameplate.testbed.ControllerProcess;
import dev.nameplate.testbed.MachineApis;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.TestCluster;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.metadata.FakeMetadata;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Shows each fault, fixes it with the real programs, and fails unless the result reads back right.
 */
final class FiveFaults implements AutoCloseable {
  private static final String PRODUCTION = uuid("production");
  private static final String STAGING = uuid("staging");

  private final TestCluster cluster = TestCluster.start();
  private final Api api = Api.of(cluster);
  private final FakeMetadata metadata = FakeMetadata.start().openStack(PRODUCTION, "worker-1");
  private final Terminal terminal;
  private final Path controllersKubeconfig;

  FiveFaults(Consumer<String> screen) {
    MachineApis.install(cluster, MachineApis.OPENSHIFT, MachineApis.METAL3);
    controllersKubeconfig = Chart.serviceAccountKubeconfig(cluster);
    terminal = new Terminal(screen, Map.of("KUBECONFIG", cluster.kubeconfig().toString()));
  }

  void lookedUpByName() {
    terminal.heading("1. The instance is looked up by name");
    try (FakeOpenStack nova = new FakeOpenStack()) {
      nova.add(PRODUCTION, "worker-1", "192.0.2.5");
      nova.add(STAGING, "worker-1", "192.0.2.6");
      Item node = api.node("worker-1");
      terminal.say(
          "Staging and production each have a server called worker-1, and the Node has no"
              + " providerID.");
      assertThat(
              terminal
                  .run("nameplate", "audit", "--cloud-config", nova.cloudConf().toString())
                  .stdout())
          .contains("instance-name-ambiguous");
      node.delete();
    }
    terminal.say(
        "The agent takes the UUID from the server's own metadata, and hands it to kubelet.");
    apply("node-1").orThrow();
    assertThat(handedToKubelet("node-1")).contains("--provider-id=openstack:///" + PRODUCTION);
  }

  void nameOverwritten() {
    terminal.heading("2. The chosen node name is overwritten from metadata");
    host("node-2");
    terminal.say("A cloud provider names the node after its metadata.");
    assertThat(
            terminal
                .run(
                    "nameplate-agent",
                    "identify",
                    "--root",
                    "node-2",
                    "--metadata-url",
                    metadata.url(),
                    "--name-from",
                    "metadata")
                .stdout())
        .contains("worker-1");
    terminal.say(
        "With the agent an explicit name beats every discovered one, and each value has its"
            + " source.");
    apply("node-2", "--name-from", "metadata", "--node-name", "pay-01", "--external-cloud-provider")
        .orThrow();
    assertThat(handedToKubelet("node-2")).contains("--hostname-override=pay-01");
  }

  void bareMetalWithoutId() {
    terminal.heading("3. Bare metal has no providerID");
    Item host =
        api.create(
            Type.HOST, "rack1-u4", consumedBy("Machine", "metal-1"), hostState("provisioned"));
    Item machine = api.machine("metal-1", ip("192.0.2.14"));
    Item node = api.node("metal-1", ip("192.0.2.14"));
    terminal.say(
        "No cloud provider sets one, so the autoscaler cannot pair the Machine with its Node.");
    assertThat(terminal.run("nameplate", "audit").stdout()).contains("provider-id-missing");

    runController(() -> machine.awaitNodeRef(node));
    terminal
        .run(
            "kubectl",
            "get",
            "node/metal-1",
            "machine/metal-1",
            "-n",
            Type.MACHINE_API,
            "-o",
            "custom-columns=KIND:kind,PROVIDERID:spec.providerID")
        .orThrow();
    assertThat(List.of(node.providerId(), machine.providerId()))
        .containsOnly("baremetalhost:///openshift-machine-api/rack1-u4/" + host.uid());
    assertQuiet();
  }

  void labelThatNeverArrives() {
    terminal.heading("4. A MachineSet's label never reaches the Node");
    String vm = uuid("infra-x1");
    Item set = api.create(Type.MACHINE_SET, "infra", template(declares(INFRA, "")));
    Item machine =
        api.machine("infra-x1", ownedBy(set), providerId("ovirt://" + vm), declares(INFRA, ""));
    Item node = api.node("infra-x1", systemUuid(vm.toUpperCase(Locale.ROOT)));
    terminal.say(
        "This oVirt Machine has no addresses and its Node no providerID, so nothing links them.");
    assertThat(terminal.run("nameplate", "audit").stdout())
        .contains("link-missing", "label-not-applied");

    runController(() -> machine.awaitNodeRef(node));
    terminal.run("kubectl", "get", "node", "infra-x1").orThrow();
    assertThat(node.labels()).containsKey(INFRA);
    assertQuiet();
  }

  void cloudConfigThatCannotBeCustomised() throws IOException {
    terminal.heading("5. The cloud config cannot be customised");
    Path stock =
        Scratch.write(
            terminal.folder().resolve("stock.conf"),
            """
            [Global]
            auth-url = https://keystone.example.com/v3
            username = nodes
            password = fake#one
            tenant-name = prod
            domain-name = Default
            """);
    Files.setPosixFilePermissions(stock, PosixFilePermissions.fromString("rw-r--r--"));
    terminal.say(
        "An installer's template has a few keys, no quotes, and a mode that anyone can read.");
    assertThat(terminal.run("nameplate", "cloud-config", "check", "stock.conf").status()).isOne();

    terminal.say("Generate a file from the OS_* variables, with any other key, or bring your own.");
    Map<String, String> credentials =
        Map.of(
            "OS_AUTH_URL",
            "https://keystone.example.com/v3",
            "OS_USERNAME",
            "nodes",
            "OS_PASSWORD",
            "fake#one",
            "OS_PROJECT_NAME",
            "prod",
            "OS_USER_DOMAIN_NAME",
            "Default",
            "OS_PROJECT_DOMAIN_NAME",
            "Default");
    terminal
        .run(
            credentials,
            "nameplate",
            "cloud-config",
            "render",
            "--from-env",
            "--set",
            "LoadBalancer.lb-provider=ovn",
            "--out",
            "own.conf")
        .orThrow();
    apply("node-5", "--cloud-config-file", "own.conf").orThrow();
    String installed = "node-5/etc/kubernetes/cloud.conf";
    terminal.run("ls", "-l", installed);
    terminal.run("nameplate", "cloud-config", "show", installed).orThrow();
    Path file = terminal.folder().resolve(installed);
    assertThat(file)
        .hasSameBinaryContentAs(terminal.folder().resolve("own.conf"))
        .content()
        .contains("\"fake#one\"", "ovn");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Override
  public void close() {
    metadata.close();
    cluster.close();
  }

  private void host(String root) {
    new FakeHost(terminal.folder().resolve(root)).openStack(PRODUCTION).hostName("worker-1");
  }

  private Result apply(String root, String... flags) {
    host(root);
    return terminal.run(
        "nameplate-agent",
        Stream.concat(
                Stream.of(
                    "apply",
                    "--kubelet",
                    "kubeadm",
                    "--root",
                    root,
                    "--metadata-url",
                    metadata.url()),
                Stream.of(flags))
            .toArray(String[]::new));
  }

  private String handedToKubelet(String root) {
    return terminal.run("grep", "-r", "-e", "--provider-id", root + "/etc").orThrow().stdout();
  }

  private void runController(Runnable untilDone) {
    terminal.say("The controller runs, with the chart's rights.");
    try (ControllerProcess controller = Programs.controller(controllersKubeconfig).waitReady()) {
      untilDone.run();
      controller.terminate();
    }
  }

  private void assertQuiet() {
    assertThat(terminal.run("nameplate", "audit").status()).isZero();
  }
}
