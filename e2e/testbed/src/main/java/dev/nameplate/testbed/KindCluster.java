package dev.nameplate.testbed;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A kind cluster, cut down to look like {@link ProcessCluster}. */
final class KindCluster extends ClusterAccess {
  private static final String NODE_IMAGE = "kindest/node:v1.34.3";

  private static final String CONFIG =
      """
      kind: Cluster
      apiVersion: kind.x-k8s.io/v1alpha4
      networking: {apiServerAddress: 127.0.0.1, apiServerPort: %d, disableDefaultCNI: true, kubeProxyMode: none}
      nodes:
        - role: control-plane
          extraMounts: [{hostPath: "%s", containerPath: /audit/policy.yaml, readOnly: true}]
      kubeadmConfigPatches:
        - |
          kind: ClusterConfiguration
          apiServer:
            extraArgs: {audit-policy-file: /audit/policy.yaml, audit-log-path: /audit/log}
            extraVolumes: [{name: audit, hostPath: /audit, mountPath: /audit}]
          controllerManager:
            extraArgs: {controllers: "%s"}
      """;

  private final String name;

  private KindCluster(Path folder, String name, int port) {
    super(
        folder,
        "https://127.0.0.1:" + port,
        CertificateAuthority.load(
            new CertificateAuthority.Credential(
                read(name, "/etc/kubernetes/pki/ca.crt"),
                read(name, "/etc/kubernetes/pki/ca.key"))));
    this.name = name;
  }

  static boolean isWanted() {
    String choice = System.getenv("TEST_CLUSTER");
    if (choice != null && !choice.isEmpty()) {
      return choice.equals("kind");
    }
    return Command.of("sh", "-c", "docker info").inheritEnvironment().run().status() == 0;
  }

  static KindCluster start() {
    Path folder = Scratch.folder("kind");
    int port = Scratch.freePort();
    String name = "nameplate-" + port;
    Path policy = Scratch.write(folder.resolve("audit-policy.yaml"), AUDIT_POLICY);
    Scratch.atExit(() -> delete(folder, name));
    kind(folder, name, "create", "cluster", "--image", NODE_IMAGE, "--config", "-")
        .input(CONFIG.formatted(port, policy, CONTROLLERS))
        .timeout(Duration.ofMinutes(15))
        .run()
        .orThrow();
    KindCluster cluster = new KindCluster(folder, name, port);
    // The static pods keep running, and kubelet registers only when it starts.
    cluster.kubectl("delete", "node", name + "-control-plane").orThrow();
    return cluster;
  }

  @Override
  public void startControllerManager() {
    // kind has started it.
  }

  @Override
  String auditLog() {
    return read(name, "/audit/log");
  }

  @Override
  void stop() {
    delete(folder(), name);
  }

  private static void delete(Path folder, String name) {
    if (Files.exists(folder)) {
      kind(folder, name, "delete", "cluster").run().orThrow();
    }
  }

  private static Command kind(Path folder, String name, String... arguments) {
    return Command.of(Checkout.tool("kind"))
        .arguments(List.of(arguments))
        .arguments(List.of("--name", name, "--kubeconfig", folder.resolve("kind.kubeconfig")))
        .inheritEnvironment();
  }

  private static String read(String name, String file) {
    return Command.of("docker", "exec", name + "-control-plane", "cat", file)
        .inheritEnvironment()
        .run()
        .orThrow()
        .stdout();
  }
}
