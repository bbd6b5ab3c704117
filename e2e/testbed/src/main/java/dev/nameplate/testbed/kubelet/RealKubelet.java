package dev.nameplate.testbed.kubelet;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Daemon;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.TestCluster;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A real kubelet with its own containerd, started as kubeadm's unit would start it on a host whose
 * {@code /etc} and {@code /var/lib} lie under a root folder. Pods need {@code hostNetwork}.
 *
 * <p>Tag the test {@code kubelet}, and call {@link #assumeAvailable} first.
 */
public final class RealKubelet implements AutoCloseable {
  /** On every node: {@code /bin/sh} and {@code /bin/sleep}. It sleeps unless given a command. */
  public static final String SHELL_IMAGE = "localhost/shell:test";

  private static final AtomicInteger NODES = new AtomicInteger();

  private final TestCluster cluster;
  private final Path root;
  private final Path state = Scratch.folder("node");
  private final String address = "192.0.2." + NODES.incrementAndGet();
  private String hostName = "localhost";
  private List<String> flags = List.of();
  private Daemon running;

  /** Adds what {@code kubeadm join} would leave under the root, where that is missing. */
  public RealKubelet(TestCluster cluster, Path root) {
    assumeAvailable();
    this.cluster = cluster;
    this.root = root.toAbsolutePath();
    cluster.startControllerManager();
    // Kubelet refuses 127.0.0.0/8, but takes any other address on the loopback interface.
    Command.of("ip", "address", "replace", address + "/32", "dev", "lo").run().orThrow();
    writeRuntimeFiles();
    writeHostFiles();
  }

  /** Skips the test, with the reason, where a kubelet cannot run safely. */
  public static void assumeAvailable() {
    require("test $(id -u) = 0", "it needs root");
    require(
        "command -v containerd && command -v runc && command -v ip",
        "it needs containerd, runc and iproute2");
    require(
        "ip -o link show up | grep -q ' lo:' && ! ip -o link show up | grep -qv ' lo:'",
        "it needs a network namespace with only loopback; run 'make test-kubelet'");
  }

  /** An address of this node's own, for {@code --node-ip}. Kubelet listens on it. */
  public String address() {
    return address;
  }

  /** From the next start on. */
  public RealKubelet hostName(String name) {
    hostName = name;
    return this;
  }

  /** From the next start on. They follow the unit's own. */
  public RealKubelet flags(String... extra) {
    flags = List.of(extra);
    return this;
  }

  /** An image archive, imported at the next start. */
  public RealKubelet image(Path archive) {
    try {
      Files.createSymbolicLink(
          state.resolve("images").resolve(archive.getFileName()), archive.toAbsolutePath());
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What kubelet would be started with now. */
  public List<String> arguments() {
    return Stream.concat(KubeadmUnit.arguments(root).stream(), flags.stream()).toList();
  }

  /** Returns at once. Nothing approves its CSRs unless the test does. */
  public RealKubelet start() {
    running =
        Command.of("unshare", "--mount", "--uts", "--pid", "--kill-child", "--mount-proc")
            .arguments(List.of(Checkout.file("e2e/testbed/boot-node"), root, state, hostName))
            .arguments(List.of(Checkout.tool("kubelet")))
            .arguments(arguments())
            .start(state.resolve("kubelet.log"));
    Scratch.atExit(this::close);
    return this;
  }

  /** As a reboot: pods end, the disk stays, and the unit's files are read again. */
  public RealKubelet restart() {
    close();
    return start();
  }

  /** Approves every pending CSR in the cluster until the Node is there. */
  public Node register(String nodeName) {
    var node = cluster.client().nodes().withName(nodeName);
    waitUntil(
        "registered as " + nodeName,
        () -> {
          approvePendingRequests();
          return node.get() != null;
        });
    return node.get();
  }

  public void approvePendingRequests() {
    var requests = cluster.client().certificates().v1().certificateSigningRequests();
    for (CertificateSigningRequest request : requests.list().getItems()) {
      if (request.getStatus() == null || request.getStatus().getConditions().isEmpty()) {
        requests.resource(request).approve();
      }
    }
  }

  /** Fails, with the end of kubelet's log, as soon as kubelet has exited. */
  public RealKubelet waitUntil(String condition, Callable<Boolean> reached) {
    running.waitUntil(condition, reached);
    return this;
  }

  public boolean isAlive() {
    return running != null && running.isAlive();
  }

  public String log() {
    return Scratch.read(state.resolve("kubelet.log"));
  }

  /** Switches the node off. It can be started again. */
  @Override
  public void close() {
    if (!isAlive()) {
      return;
    }
    // Only runc's own removal takes a container's cgroups away.
    String tasks = "ctr --timeout 10s -a containerd.sock -n k8s.io tasks ";
    String removeAll =
        "test -S containerd.sock && " + tasks + "ls -q | xargs -r " + tasks + "rm -f";
    Command.of("sh", "-c", removeAll).in(state).run();
    // The parent ends only once the namespace is empty.
    ProcessHandle.of(running.pid()).stream()
        .flatMap(ProcessHandle::children)
        .forEach(ProcessHandle::destroyForcibly);
    running.waitForExit(Duration.ofMinutes(1));
  }

  private static void require(String test, String reason) {
    if (Command.of("sh", "-c", test).run().status() != 0) {
      System.err.println("Skipping the real kubelet: " + reason);
      abort("no real kubelet: " + reason);
    }
  }

  private void writeRuntimeFiles() {
    Scratch.write(state.resolve("log/README"), "The node's /var/log\n");
    // Any CNI file makes the Node Ready; host-network pods never call the plugin.
    Scratch.write(
        state.resolve("cni/10.conflist"),
        "{\"cniVersion\":\"0.4.0\",\"name\":\"none\",\"plugins\":[{\"type\":\"loopback\"}]}");
    Scratch.write(
        state.resolve("containerd.toml"),
        """
        version = 2
        root = "%1$s/containerd"
        disabled_plugins = ["io.containerd.internal.v1.opt"]
        [grpc]
        address = "%1$s/containerd.sock"
        [plugins."io.containerd.grpc.v1.cri"]
        sandbox_image = "%2$s"
        restrict_oom_score_adj = true
        disable_apparmor = true
        [plugins."io.containerd.grpc.v1.cri".cni]
        conf_dir = "%1$s/cni"
        """
            .formatted(state, SHELL_IMAGE));
    Command.of(
            Checkout.file("scripts/write-image"),
            SHELL_IMAGE,
            Scratch.write(state.resolve("images/shell.tar"), ""),
            "{\"Cmd\":[\"/bin/sleep\",\"infinity\"],\"Env\":[\"PATH=/bin\"]}",
            "/bin/sh=/bin/sh",
            "/bin/sleep=/bin/sleep")
        .run()
        .orThrow();
  }

  private void writeHostFiles() {
    writeIfMissing("etc/machine-id", UUID.randomUUID().toString().replace("-", "") + "\n");
    writeIfMissing("etc/kubernetes/pki/ca.crt", cluster.authority().credential().certificate());
    writeIfMissing(
        "etc/kubernetes/bootstrap-kubelet.conf", Scratch.read(cluster.bootstrapKubeconfig()));
    // Always ours: it holds what lets several kubelets share a machine without changing it.
    Scratch.write(
        root.resolve("var/lib/kubelet/config.yaml"),
        """
        apiVersion: kubelet.config.k8s.io/v1beta1
        kind: KubeletConfiguration
        address: %s
        healthzPort: 0
        containerRuntimeEndpoint: unix://%s/containerd.sock
        authentication: {x509: {clientCAFile: /etc/kubernetes/pki/ca.crt}}
        rotateCertificates: true
        serverTLSBootstrap: true
        cgroupDriver: cgroupfs
        cgroupsPerQOS: false
        enforceNodeAllocatable: [none]
        failSwapOn: false
        failCgroupV1: false
        protectKernelDefaults: true
        oomScoreAdj: 0
        makeIPTablesUtilChains: false
        resolvConf: ""
        volumePluginDir: /var/lib/kubelet/volume-plugins
        imageGCHighThresholdPercent: 100
        evictionHard: {memory.available: 100Mi}
        """
            .formatted(address, state));
  }

  private void writeIfMissing(String file, String text) {
    if (!Files.exists(root.resolve(file))) {
      Scratch.write(root.resolve(file), text);
    }
  }
}
