package dev.nameplate.testbed;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The controller's Helm chart, as the release {@code nameplate}. */
public final class Chart {
  public static final String NAMESPACE = "nameplate-system";
  public static final String RELEASE = "nameplate";

  /** The controller's name in {@link TestCluster#writesBy}. */
  public static final String USER = "system:serviceaccount:" + NAMESPACE + ":" + RELEASE;

  private Chart() {}

  /**
   * Installs the chart's RBAC alone, in place of what an earlier call installed, and gives the
   * kubeconfig of its ServiceAccount.
   *
   * @param helmSetValues such as {@code csr.approve=true} or {@code initializeNodes=true}
   */
  public static Path serviceAccountKubeconfig(TestCluster cluster, String... helmSetValues) {
    Path kubeconfig = cluster.serviceAccountKubeconfig(NAMESPACE, RELEASE);
    cluster.apply(
        template(helmSetValues)
            .arguments(List.of("--show-only", "templates/rbac.yaml"))
            .run()
            .orThrow()
            .stdout());
    // The authorizer learns of new roles through a watch.
    await("the chart's rights")
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofMinutes(2))
        .until(
            () -> isAllowed(cluster, "list", "nodes") && isAllowed(cluster, "list", "configmaps"));
    return kubeconfig;
  }

  /** Installs the NodePolicy CRD, and returns once it is served. */
  public static void installCrds(TestCluster cluster) {
    String folder = Checkout.file("controller/chart/crds").toString();
    cluster.kubectl("apply", "--validate=false", "-f", folder).orThrow();
    cluster.kubectl("wait", "--for=condition=Established", "--timeout=2m", "-f", folder).orThrow();
  }

  /** {@code helm template} of the chart in this working copy. */
  public static Command template(String... helmSetValues) {
    return Command.of(Checkout.tool("helm"), "template", RELEASE, Checkout.file("controller/chart"))
        .arguments(List.of("--namespace", NAMESPACE))
        .arguments(Stream.of(helmSetValues).map(value -> "--set=" + value).toList());
  }

  private static boolean isAllowed(TestCluster cluster, String verb, String resource) {
    return cluster.kubectl("auth", "can-i", verb, resource, "-n", NAMESPACE, "--as", USER).status()
        == 0;
  }
}
