package dev.nameplate.agent.kubelet;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.nameplate.agent.systemd.Unit;
import dev.nameplate.core.identity.Distribution;
import dev.nameplate.core.node.Taint;
import dev.nameplate.metadata.host.Host;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Failure;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.metadata.FakeHost;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("fuzz")
class UnitFileFuzzTest {
  private static final Host HOST =
      new Host(
          new FakeHost(Scratch.folder("unit"))
              .write("etc/systemd/system/kubelet.service", "")
              .root());

  /** The text is the unit and every file that it names. Bad input is the only way to fail. */
  @ValueSource(
      strings = {
        "Environment=\"A=--provider-id a://b\" B=c\nExecStart=/kubelet $A \\\n --node-labels=${B}",
        """
        EnvironmentFile=-/a
        A=--register-with-taints=a=b:NoSchedule --config-dir=/b
        ExecStart=k $A
        """,
        "{providerID: a, registerWithTaints: [{key: a, effect: NoSchedule}]}"
      })
  @FuzzTest
  void read(String text) {
    Function<String, Optional<String>> files =
        name -> {
          assertThat(HOST.path(name).startsWith(HOST.root())).isTrue();
          return Optional.of(String.valueOf(text));
        };
    try {
      Unit unit = Unit.read(HOST, "kubelet.service", files);
      Flags flags = new Flags(unit.expand(unit.variables(files)));
      boolean yaml = unit.command().isEmpty();
      KubeletConfiguration configuration =
          new KubeletConfiguration(
              HOST, flags, "/config", name -> files.apply(name).filter(unused -> yaml));
      assertThat(configuration.setup(Distribution.KUBEADM).name())
          .isEqualTo(flags.last("hostname-override").orElse(null));
      assertThat(configuration.taintsWith(List.of(Taint.STARTUP))).contains(Taint.STARTUP);
    } catch (Failure refused) {
      assertThat(refused.status()).isEqualTo(ExitStatus.BAD_INPUT);
    }
  }
}
