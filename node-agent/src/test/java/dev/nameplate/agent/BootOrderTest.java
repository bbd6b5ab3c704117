package dev.nameplate.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped units among ones ordered like OpenShift's, as the real systemd plans their boot. */
class BootOrderTest {
  private static final Path ANALYZE = Path.of("/usr/bin/systemd-analyze");
  private static final String CYCLE = "ordering cycle";

  @TempDir Path units;

  @BeforeEach
  void install() {
    assumeTrue(Files.isExecutable(ANALYZE), "it needs systemd-analyze");
    for (String file :
        new String[] {"nameplate-agent.service", "kubelet.service.d/90-nameplate.conf"}) {
      Scratch.write(
          units.resolve(file),
          Scratch.read(Path.of("systemd", file)).replace("/usr/bin/nameplate-agent", "/bin/true"));
    }
    unit("sysinit.target", "DefaultDependencies=no");
    unit("boot.target", "Wants=kubelet.service");
    unit("network-online.target", "");
    unit("kubelet-dependencies.target", "Requires=network-online.target");
    unit(
        "kubelet.service",
        "Requires=kubelet-dependencies.target\nAfter=kubelet-dependencies.target");
  }

  @Test
  void noJobIsDroppedWhereTheNetworkWaitsForTheNamingUnits() {
    unit("aws-kubelet-nodename.service", "Before=kubelet-dependencies.target");
    unit("aws-kubelet-providerid.service", "Before=kubelet-dependencies.target");
    unit(
        "network-online.target",
        "Wants=aws-kubelet-nodename.service aws-kubelet-providerid.service");
    // A single-node cluster also picks its address, which comes after the network.
    unit("nodeip-configuration.service", "After=network-online.target");
    unit("boot.target", "Wants=kubelet.service nodeip-configuration.service");

    Result plan = plan();

    assertThat(plan.stderr()).doesNotContain(CYCLE);
    assertThat(plan.status()).as(plan.stderr()).isZero();
  }

  /** Only if the agent waits for a unit is there a cycle once that unit waits for the agent. */
  @ParameterizedTest
  @ValueSource(strings = {"node-valid-hostname.service", "NetworkManager-wait-online.service"})
  void theAgentWaitsForWhatItReads(String earlier) {
    unit("boot.target", "Wants=kubelet.service " + earlier);
    unit(earlier, "After=nameplate-agent.service");

    assertThat(plan().stderr()).contains(CYCLE, earlier);
  }

  private void unit(String name, String dependencies) {
    String service = name.endsWith(".service") ? "[Service]\nExecStart=/bin/true\n" : "";
    Scratch.write(units.resolve(name), "[Unit]\n" + dependencies + "\n" + service);
  }

  private Result plan() {
    return Command.of(ANALYZE, "verify", "--man=no", "boot.target")
        .environment(Map.of("SYSTEMD_UNIT_PATH", units.toString()))
        .run();
  }
}
