package dev.nameplate.e2e.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.TestCluster;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A native binary holds its build machine's trust store, which it must not use. */
class HostTrustTest {
  @Test
  void aKubeconfigWithoutACaTrustsWhatTheHostTrustsNow(@TempDir Path folder) {
    TestCluster cluster = TestCluster.shared();
    String kubeconfig =
        Scratch.write(
                folder.resolve("kubeconfig"),
                Scratch.read(cluster.kubeconfig())
                    .replaceFirst(", certificate-authority-data: [^}]*", ""))
            .toString();
    Path bundle =
        Scratch.write(folder.resolve("bundle.pem"), cluster.authority().credential().certificate());
    cluster.apply("apiVersion: v1\nkind: Node\nmetadata: {name: trusted}\n");
    try {
      Result stranger = Programs.cli("explain", "trusted", "--kubeconfig", kubeconfig);
      Result known =
          Programs.cli(
              Map.of("SSL_CERT_FILE", bundle.toString()),
              "explain",
              "trusted",
              "--kubeconfig",
              kubeconfig);

      assertThat(stranger.status()).isEqualTo(3);
      assertThat(stranger.stderr()).containsIgnoringCase("cert");
      assertThat(known.stdout()).as(known.stderr()).contains("trusted");
    } finally {
      cluster.kubectl("delete", "node", "trusted").orThrow();
    }
  }
}
