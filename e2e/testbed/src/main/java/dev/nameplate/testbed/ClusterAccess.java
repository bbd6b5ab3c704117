package dev.nameplate.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** What both launchers share: credentials, kubectl and the audit log. */
abstract class ClusterAccess implements TestCluster {
  /** Without the node life cycle controller, which would taint Nodes that have no kubelet. */
  static final String CONTROLLERS =
      "csrsigning,serviceaccount,root-ca-cert-publisher,garbagecollector,namespace,deployment,"
          + "replicaset";

  /** On receipt, so that a request is in the log before its sender has an answer. */
  static final String AUDIT_POLICY =
      """
      apiVersion: audit.k8s.io/v1
      kind: Policy
      omitStages: [ResponseStarted, ResponseComplete, Panic]
      rules:
        - {level: None, users: ["system:apiserver"]}
        - {level: Metadata, verbs: [create, update, patch, delete, deletecollection]}
      """;

  private final Path folder;
  private final String server;
  private final CertificateAuthority authority;
  private final List<KubernetesClient> clients = new CopyOnWriteArrayList<>();
  private final Path adminKubeconfig;
  private KubernetesClient admin;

  ClusterAccess(Path folder, String server, CertificateAuthority authority) {
    this.folder = folder;
    this.server = server;
    this.authority = authority;
    this.adminKubeconfig = kubeconfigFor("admin", "system:masters");
  }

  abstract String auditLog();

  abstract void stop();

  final Path folder() {
    return folder;
  }

  @Override
  public final String server() {
    return server;
  }

  @Override
  public final CertificateAuthority authority() {
    return authority;
  }

  @Override
  public final synchronized KubernetesClient client() {
    if (admin == null) {
      admin = clientOf(adminKubeconfig);
    }
    return admin;
  }

  @Override
  public final Path kubeconfig() {
    return adminKubeconfig;
  }

  @Override
  public final Path kubeconfigFor(String user, String... groups) {
    CertificateAuthority.Credential credential = authority.client(user, groups);
    return writeKubeconfig(
        "default",
        "client-certificate-data: %s, client-key-data: %s"
            .formatted(base64(credential.certificate()), base64(credential.key())));
  }

  @Override
  public final KubernetesClient clientFor(String user, String... groups) {
    return clientOf(kubeconfigFor(user, groups));
  }

  @Override
  public final Path serviceAccountKubeconfig(String namespace, String name) {
    apply(
        """
        apiVersion: v1
        kind: Namespace
        metadata: {name: "%s"}
        ---
        apiVersion: v1
        kind: ServiceAccount
        metadata: {namespace: "%s", name: "%s"}
        """
            .formatted(namespace, namespace, name));
    Result token = kubectl("create", "token", name, "-n", namespace, "--duration=24h").orThrow();
    return writeKubeconfig(namespace, "token: " + token.stdout().strip());
  }

  @Override
  public final Path bootstrapKubeconfig() {
    String random = UUID.randomUUID().toString().replace("-", "");
    String id = random.substring(0, 6);
    String secret = random.substring(16);
    apply(
        """
        apiVersion: v1
        kind: Secret
        type: bootstrap.kubernetes.io/token
        metadata: {name: bootstrap-token-%s, namespace: kube-system}
        stringData: {token-id: "%s", token-secret: "%s", usage-bootstrap-authentication: "true"}
        ---
        apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: {name: test-bootstrappers}
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:node-bootstrapper"}
        subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:bootstrappers"}]
        """
            .formatted(id, id, secret));
    return writeKubeconfig("default", "token: \"" + id + "." + secret + "\"");
  }

  @Override
  public final Result kubectl(String... arguments) {
    return kubectlCommand(arguments).run();
  }

  @Override
  public final void apply(String manifests) {
    kubectlCommand("apply", "--validate=false", "-f", "-").input(manifests).run().orThrow();
  }

  @Override
  public final List<Write> writesBy(String user) {
    ObjectMapper json = new ObjectMapper();
    String log = auditLog();
    List<Write> writes = new ArrayList<>();
    // The last line may still be half written.
    for (String line : log.substring(0, log.lastIndexOf('\n') + 1).lines().toList()) {
      try {
        JsonNode event = json.readTree(line);
        if (event.at("/user/username").asText().equals(user)) {
          writes.add(
              new Write(
                  event.path("verb").asText(),
                  event.at("/objectRef/resource").asText(),
                  event.path("requestURI").asText()));
        }
      } catch (JsonProcessingException e) {
        throw new UncheckedIOException(e);
      }
    }
    return writes;
  }

  @Override
  public final void close() {
    clients.forEach(KubernetesClient::close);
    stop();
    Scratch.delete(folder);
  }

  private Command kubectlCommand(String... arguments) {
    return Command.of(Checkout.tool("kubectl"))
        .arguments(List.of(arguments))
        .environment(
            Map.of(
                "KUBECONFIG", adminKubeconfig.toString(),
                "KUBECACHEDIR", folder.resolve("kubectl-cache").toString()));
  }

  private KubernetesClient clientOf(Path kubeconfig) {
    Config config = Config.fromKubeconfig(Scratch.read(kubeconfig));
    config.setNoProxy(new String[] {"127.0.0.1"});
    config.setRequestRetryBackoffLimit(2);
    config.setRequestTimeout(60_000);
    KubernetesClient client = new KubernetesClientBuilder().withConfig(config).build();
    clients.add(client);
    return client;
  }

  private Path writeKubeconfig(String namespace, String credentials) {
    return Scratch.write(
        folder.resolve(UUID.randomUUID() + ".kubeconfig"),
        """
        apiVersion: v1
        kind: Config
        current-context: test
        clusters: [{name: test, cluster: {server: "%s", certificate-authority-data: %s}}]
        contexts: [{name: test, context: {cluster: test, user: test, namespace: "%s"}}]
        users: [{name: test, user: {%s}}]
        """
            .formatted(
                server, base64(authority.credential().certificate()), namespace, credentials));
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
