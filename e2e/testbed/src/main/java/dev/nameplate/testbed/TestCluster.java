package dev.nameplate.testbed;

import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A real Kubernetes API server with RBAC, NodeRestriction and bootstrap tokens, and no Nodes. */
public interface TestCluster extends AutoCloseable {
  /** A write request, whether or not the API server granted it. */
  record Write(String verb, String resource, String uri) {}

  /**
   * A cluster of the caller's own: kind where a Docker engine runs, else plain processes. The
   * variable {@code TEST_CLUSTER}, {@code kind} or {@code processes}, overrides the choice.
   */
  static TestCluster start() {
    return KindCluster.isWanted() ? KindCluster.start() : ProcessCluster.start();
  }

  /** One for the whole test JVM. Remove what you create in it, and do not close it. */
  static TestCluster shared() {
    return SharedCluster.get();
  }

  /** The API server's URL. */
  String server();

  CertificateAuthority authority();

  /** The administrator's. The cluster closes it. */
  KubernetesClient client();

  /** The administrator's. */
  Path kubeconfig();

  /** A node's own credentials are {@code "system:node:NAME", "system:nodes"}. */
  Path kubeconfigFor(String user, String... groups);

  /** The cluster closes it. */
  KubernetesClient clientFor(String user, String... groups);

  /**
   * Creates the ServiceAccount and its namespace where missing. The namespace is the context's, and
   * the user is {@code system:serviceaccount:NAMESPACE:NAME}.
   */
  Path serviceAccountKubeconfig(String namespace, String name);

  /** A bootstrap token that may create CSRs. Nothing in the cluster approves them. */
  Path bootstrapKubeconfig();

  /** As the administrator. */
  Result kubectl(String... arguments);

  /** {@code kubectl apply} of YAML or JSON, which must succeed. */
  void apply(String manifests);

  /** Every write request that the user has sent, oldest first, from the audit log. */
  List<Write> writesBy(String user);

  /** Leaves out Events and Leases, which a controller writes also when nothing needs changing. */
  default List<Write> changesBy(String user) {
    return writesBy(user).stream()
        .filter(write -> !Set.of("events", "leases").contains(write.resource()))
        .toList();
  }

  /**
   * Makes sure that kube-controller-manager runs: CSR signing, default ServiceAccounts, garbage
   * collection, namespace removal, Deployments.
   */
  void startControllerManager();

  @Override
  void close();
}
