package dev.nameplate.e2e.agent;

import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Daemon;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.TestCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The real {@code kubeadm join}, in its own mount namespace, with the test in systemd's place. */
final class KubeadmJoin {
  /** Appears under the root when kubeadm asks systemd to start kubelet. */
  static final String RESTARTED = "var/lib/kubelet-restarted";

  private static final String ENTER =
      """
      mount --make-rprivate /
      hostname "$1"
      mount -t overlay overlay -o "lowerdir=$0/etc:/etc" /etc
      mount --bind "$0/etc/kubernetes" /etc/kubernetes
      mount --bind "$0/var/lib" /var/lib
      mount -t tmpfs tmpfs /run
      shift
      exec "$@"
      """;

  private KubeadmJoin() {}

  /** Takes over the files that {@link RealKubelet} put in the place of kubeadm's. */
  static Daemon start(TestCluster cluster, Path root, String hostName, String nodeName) {
    Path tools = Scratch.folder("kubeadm");
    Path discovery =
        Scratch.write(
            tools.resolve("discovery"), take(root, "etc/kubernetes/bootstrap-kubelet.conf"));
    take(root, "etc/kubernetes/pki/ca.crt");
    String kubelet =
        take(root, "var/lib/kubelet/config.yaml")
            .replace("healthzPort: 0", "healthzPort: " + Scratch.freePort());
    publish(cluster, kubelet);
    Scratch.write(
            tools.resolve("systemctl"),
            "#!/bin/sh\n[ \"$1\" != restart ] || touch /" + RESTARTED + "\n")
        .toFile()
        .setExecutable(true);
    String socket = kubelet.replaceFirst("(?s).*containerRuntimeEndpoint: (\\S+).*", "$1");
    return Command.of(
            "unshare",
            "--mount",
            "--uts",
            "sh",
            "-euc",
            ENTER,
            root,
            hostName,
            Checkout.tool("kubeadm"))
        .arguments(
            List.of(
                "join",
                "--discovery-file",
                discovery,
                "--node-name",
                nodeName,
                "--cri-socket",
                socket,
                "--skip-phases=preflight"))
        .environment(Map.of("PATH", tools + ":" + System.getenv("PATH")))
        .start(tools.resolve("log"));
  }

  private static String take(Path root, String file) {
    String text = Scratch.read(root.resolve(file));
    Scratch.delete(root.resolve(file));
    return text;
  }

  /** What {@code kubeadm init} leaves in a cluster for those that join it. */
  private static void publish(TestCluster cluster, String kubelet) {
    String configuration =
        "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: "
            + cluster.client().getKubernetesVersion().getGitVersion();
    Stream.of(
            List.of(
                "configmap",
                "kubeadm-config",
                "--from-literal=ClusterConfiguration=" + configuration),
            List.of("configmap", "kubelet-config", "--from-literal=kubelet=" + kubelet),
            List.of("role", "joining", "--verb=get", "--resource=configmaps"),
            List.of("rolebinding", "joining", "--role=joining", "--group=system:bootstrappers"),
            List.of("clusterrole", "joining", "--verb=get", "--resource=nodes"),
            List.of(
                "clusterrolebinding",
                "joining",
                "--clusterrole=joining",
                "--group=system:bootstrappers"))
        .forEach(
            what ->
                cluster
                    .kubectl(
                        Stream.concat(Stream.of("create", "-n", "kube-system"), what.stream())
                            .toArray(String[]::new))
                    .orThrow());
  }
}
