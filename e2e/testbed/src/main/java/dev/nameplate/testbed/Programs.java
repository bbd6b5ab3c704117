package dev.nameplate.testbed;

import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The three programs, as users run them: from {@code target/bin}, or from the folder that the
 * system property {@code programs} names.
 */
public final class Programs {
  private Programs() {}

  public static Result cli(String... arguments) {
    return cli(Map.of(), arguments);
  }

  public static Result cli(Map<String, String> environment, String... arguments) {
    return command("nameplate", arguments).environment(environment).run();
  }

  public static Result agent(String... arguments) {
    return agent(Map.of(), arguments);
  }

  public static Result agent(Map<String, String> environment, String... arguments) {
    return command("nameplate-agent", arguments).environment(environment).run();
  }

  public static ControllerProcess controller(Path kubeconfig) {
    return controller(kubeconfig, Map.of());
  }

  /**
   * One that initialises Nodes and approves certificates, for instances with {@code cluster=prod}.
   */
  public static ControllerProcess admittingController(TestCluster cluster, FakeOpenStack nova) {
    return controller(
        Chart.serviceAccountKubeconfig(
            cluster, "csr.approve=true", "initializeNodes=true", "cloudConfig.secretName=cloud"),
        Map.of(
            "NAMEPLATE_CLOUD_CONFIG",
            nova.cloudConf().toString(),
            "NAMEPLATE_INITIALIZE_NODES",
            "true",
            "NAMEPLATE_CSR_APPROVE",
            "true",
            "NAMEPLATE_CSR_INSTANCE_METADATA",
            "cluster=prod"));
  }

  /** Returns at once. Settings go by their variables' names, such as {@code NAMEPLATE_MODE}. */
  public static ControllerProcess controller(Path kubeconfig, Map<String, String> environment) {
    int port = Scratch.freePort();
    Daemon daemon =
        command("nameplate-controller")
            .environment(
                Map.of(
                    "KUBECONFIG",
                    kubeconfig.toString(),
                    "JAVA_OPTS",
                    "-XX:TieredStopAtLevel=1",
                    "QUARKUS_HTTP_HOST",
                    "127.0.0.1",
                    "QUARKUS_HTTP_PORT",
                    Integer.toString(port)))
            .environment(environment)
            .start(Scratch.folder("controller").resolve("log"));
    return new ControllerProcess(daemon, port);
  }

  /** For a run that needs stdin, a working folder or the background. */
  public static Command command(String program, String... arguments) {
    return Command.of(path(program))
        .arguments(List.of(arguments))
        .environment(Map.of("JAVA_HOME", System.getProperty("java.home")));
  }

  public static Path path(String program) {
    Path path = Checkout.file(System.getProperty("programs", "target/bin")).resolve(program);
    if (!Files.isExecutable(path)) {
      throw new IllegalStateException(path + " is missing; run 'make build' or 'make native'");
    }
    return path;
  }
}
