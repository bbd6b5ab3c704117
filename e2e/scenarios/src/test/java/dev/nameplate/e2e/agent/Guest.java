package dev.nameplate.e2e.agent;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.kubelet.RealKubelet;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.metadata.FakeMetadata;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A Nova guest with its metadata service, for the agent as a real program. */
record Guest(FakeHost host, FakeMetadata metadata) implements AutoCloseable {
  static final String U1 = "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01";
  static final String U2 = "9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02";
  static final String ID1 = "openstack:///" + U1;
  static final String STATE = "var/lib/nameplate/state/identity.json";
  static final String EXTRA_ARGS = "etc/default/kubelet";

  static Guest in(Path root) {
    return new Guest(
        new FakeHost(root).openStack(U1).hostName("host-1"),
        FakeMetadata.start().openStack(U1, "server-1"));
  }

  /** Skips the test unless it runs as root, with only loopback, and has these programs. */
  static void assumeRootWith(String... programs) {
    RealKubelet.assumeAvailable();
    for (String program : programs) {
      assumeTrue(
          Command.of("sh", "-c", "command -v \"$0\"", program).run().status() == 0,
          "it needs " + program);
    }
  }

  Result apply(String... arguments) {
    return applyUnder(List.of(), arguments).run();
  }

  /** As the last words of another program, such as strace. */
  Command applyUnder(List<String> wrapper, String... arguments) {
    return Command.of(wrapper.toArray())
        .arguments(
            List.of(
                Programs.path("nameplate-agent"),
                "apply",
                "--kubelet=kubeadm",
                "--root",
                host.root(),
                "--metadata-url",
                metadata.url()))
        .arguments(List.of(arguments))
        .environment(Map.of("JAVA_HOME", System.getProperty("java.home")));
  }

  @Override
  public void close() {
    metadata.close();
  }
}
