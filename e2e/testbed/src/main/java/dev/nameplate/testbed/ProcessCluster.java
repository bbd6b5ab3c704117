package dev.nameplate.testbed;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** etcd and the Kubernetes servers as plain processes on 127.0.0.1. Needs no root. */
public final class ProcessCluster extends ClusterAccess {
  private final int apiPort;
  private final String etcdUrl = "http://127.0.0.1:" + Scratch.freePort();
  private final String etcdPeerUrl = "http://127.0.0.1:" + Scratch.freePort();
  private Daemon etcd;
  private Daemon apiServer;
  private Daemon controllerManager;
  private Daemon scheduler;

  private ProcessCluster(int apiPort) {
    super(Scratch.folder("cluster"), "https://127.0.0.1:" + apiPort, CertificateAuthority.create());
    this.apiPort = apiPort;
    save("ca", authority().credential());
    save("server", authority().loopbackServer());
    save("kubelet-client", authority().client("kube-apiserver", "system:masters"));
    Scratch.write(file("audit-policy.yaml"), AUDIT_POLICY);
  }

  public static ProcessCluster start() {
    ProcessCluster cluster = new ProcessCluster(Scratch.freePort());
    cluster.startEtcd();
    cluster.startApiServer();
    return cluster;
  }

  /** Keeps its data and its port from one start to the next. */
  public void startEtcd() {
    etcd =
        launch(
            "etcd",
            "--data-dir=" + file("etcd"),
            "--logger=zap",
            "--unsafe-no-fsync",
            "--listen-client-urls=" + etcdUrl,
            "--advertise-client-urls=" + etcdUrl,
            "--listen-peer-urls=" + etcdPeerUrl,
            "--heartbeat-interval=20",
            "--election-timeout=100");
  }

  public void stopEtcd() {
    etcd.terminate();
  }

  /** Keeps its port from one start to the next, and returns once it is ready. */
  public void startApiServer() {
    apiServer =
        launch(
            "kube-apiserver",
            "--etcd-servers=" + etcdUrl,
            "--bind-address=127.0.0.1",
            "--secure-port=" + apiPort,
            // A loopback address cannot be published as an endpoint.
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--tls-cert-file=" + file("server.crt"),
            "--tls-private-key-file=" + file("server.key"),
            "--client-ca-file=" + file("ca.crt"),
            "--enable-bootstrap-token-auth",
            "--authorization-mode=Node,RBAC",
            "--enable-admission-plugins=NodeRestriction",
            "--service-account-issuer=" + server(),
            "--service-account-key-file=" + file("server.key"),
            "--service-account-signing-key-file=" + file("server.key"),
            "--service-cluster-ip-range=198.51.100.0/24",
            "--kubelet-client-certificate=" + file("kubelet-client.crt"),
            "--kubelet-client-key=" + file("kubelet-client.key"),
            "--kubelet-certificate-authority=" + file("ca.crt"),
            "--kubelet-preferred-address-types=InternalIP",
            "--audit-policy-file=" + file("audit-policy.yaml"),
            "--audit-log-path=" + file("audit.log"),
            "--audit-log-maxsize=10000");
    waitReady();
  }

  /** As in a crash: a graceful stop would wait a minute for open watches. */
  public void stopApiServer() {
    apiServer.kill();
  }

  public long apiServerPid() {
    return apiServer.pid();
  }

  /** Keeps every object as it is now, for {@link #restore}. It restarts the servers. */
  public void snapshot() {
    restartAfterCopying(file("etcd"), file("etcd-snapshot"));
  }

  /** Goes back to the last snapshot, with freshly started servers and an empty audit log. */
  public void restore() {
    restartAfterCopying(file("etcd-snapshot"), file("etcd"));
  }

  private void restartAfterCopying(Path from, Path to) {
    stopApiServer();
    stopEtcd();
    Scratch.delete(to);
    Scratch.delete(file("audit.log"));
    Command.of("cp", "-R", from, to).run().orThrow();
    startEtcd();
    startApiServer();
  }

  public void waitReady() {
    apiServer.waitUntil(
        "ready",
        () ->
            "ok".equals(client().raw("/readyz"))
                && client().raw("/api/v1/namespaces/default") != null);
  }

  @Override
  public synchronized void startControllerManager() {
    if (controllerManager != null) {
      return;
    }
    controllerManager =
        launch(
            "kube-controller-manager",
            "--kubeconfig=" + kubeconfigFor("system:kube-controller-manager", "system:masters"),
            "--controllers=" + CONTROLLERS,
            "--leader-elect=false",
            "--secure-port=0",
            "--flex-volume-plugin-dir=" + file("flex"),
            "--root-ca-file=" + file("ca.crt"),
            "--cluster-signing-cert-file=" + file("ca.crt"),
            "--cluster-signing-key-file=" + file("ca.key"));
    controllerManager.waitUntil(
        "working",
        () -> client().serviceAccounts().inNamespace("default").withName("default").get() != null);
  }

  /** For pods that name no Node. */
  public synchronized void startScheduler() {
    if (scheduler == null) {
      scheduler =
          launch(
              "kube-scheduler",
              "--kubeconfig=" + kubeconfigFor("system:kube-scheduler", "system:masters"),
              "--leader-elect=false",
              "--secure-port=0");
    }
  }

  @Override
  String auditLog() {
    return Scratch.read(file("audit.log"));
  }

  @Override
  void stop() {
    Stream.of(scheduler, controllerManager, apiServer, etcd)
        .filter(Objects::nonNull)
        .forEach(Daemon::kill);
  }

  private Daemon launch(String program, String... flags) {
    return Command.of(Checkout.tool(program))
        .arguments(List.of(flags))
        .environment(Map.of("GOGC", "400"))
        .start(file(program + ".log"));
  }

  private void save(String name, CertificateAuthority.Credential credential) {
    Scratch.write(file(name + ".crt"), credential.certificate());
    Scratch.write(file(name + ".key"), credential.key());
  }

  private Path file(String name) {
    return folder().resolve(name);
  }
}
