package dev.nameplate.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.metadata.Reply;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class StateTest extends OnAMachine {
  private static final String SAMPLE =
      Scratch.read(Path.of("src/test/resources/state/identity-1.json"));

  @Test
  void theStoredSampleStillOpensAndIsWhatIsWrittenToday() {
    host.write(STATE, SAMPLE);
    metadata.failWith(Reply.status(503));
    JsonNode identity = identify(BRIEFLY);
    assertThat(identity.path("nodeName").asText()).isEqualTo("rack2-n4");
    assertThat(identity.path("providerId").asText()).isEqualTo(ID1);
    metadata.recover();
    blank("fresh").openStack(U1).hostName("rack2-n4");
    apply().orThrow();
    assertThat(host.read(STATE)).isEqualTo(SAMPLE);
  }

  @Test
  void aNewerFormatIsRefusedAndDoesNotStopAnEnrolledNode() {
    host.write(STATE, SAMPLE.replace("\"version\": 1", "\"version\": 2"));
    assertThat(refused(2)).contains("format 2", "newer agent");
    host.enrol("rack2-n4");
    assertThat(refused(1)).contains("format 2", "kubelet starts");
  }

  @Test
  void aCloneIsHeldBackUntilTheCredentialsAreGone() throws IOException {
    join();
    String handed = host.read(EXTRA_ARGS);
    becomeAClone();
    host.hostName("host-2");
    Result result = apply();
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.stderr()).contains(U1, U2, "kubeadm reset", "labels and taints", "quorum");
    assertThat(host.read(HELD)).contains("kubelet is held back");
    assertThat(host.read(EXTRA_ARGS)).isEqualTo(handed);
    assertThat(agent("reset").stdout()).contains("credentials-remain");
    assertThat(refused(3)).contains("held back");

    leave();
    apply().orThrow();
    assertThat(file(HELD)).doesNotExist();
    assertThat(host.kubeletArguments())
        .contains("--hostname-override=host-2", "--provider-id=openstack:///" + U2)
        .doesNotContain("--provider-id=" + ID1);
  }

  @Test
  void aCloneIsHeldBackAlsoWithMetadataDown() {
    join();
    host.openStack(U2);
    metadata.close();
    assertThat(apply(BRIEFLY).status()).isEqualTo(3);
    assertThat(file(HELD)).exists();
  }

  @Test
  void aCloneIsHeldBackAlsoWithBrokenSettings() {
    join();
    host.openStack(U2).write(CONFIG, "node-name: [");
    assertThat(apply().status()).isEqualTo(3);
    assertThat(file(HELD)).exists();
  }

  @Test
  void aVerdictThatCannotBeRecordedSaysSo() {
    join();
    becomeAClone();
    disk =
        change -> {
          throw new IOException("No space left on device");
        };
    assertThat(refused(3)).contains(U2, "stop kubelet yourself", "No space left");
  }

  @Test
  void theUnitLearnsOfMovedCredentialsAlsoFromAFirstRunThatFails() {
    host.write("etc/rancher/k3s/config.yaml", "data-dir: /data\n")
        .write("data/agent/client-kubelet.crt", FakeHost.certificate("host-1"))
        .write(CONFIG, "node-name: [");
    assertThat(agent("apply").status()).isEqualTo(1);
    assertThat(host.read("var/lib/nameplate/state/credentials"))
        .isEqualTo("/data/agent/client-kubelet.crt\n");
  }

  @Test
  void aVerdictOutlastsTheEvidenceForIt() {
    onAws("ip-10-0-1-7");
    join();
    metadata.aws("i-0bbb", "eu-west-1a", "ip-10-0-1-8");
    assertThat(apply().status()).isEqualTo(3);
    metadata.close();
    host.write(STATE, "");
    assertThat(apply(BRIEFLY).status()).isEqualTo(3);
    assertThat(file(HELD)).exists();
  }

  @Test
  void anImageThatWasNotResetGivesItsCopiesNothing() {
    apply().orThrow();
    becomeAClone();
    host.hostName("host-2");
    apply().orThrow();
    assertThat(host.kubeletArguments())
        .startsWith("--hostname-override=host-2", "--provider-id=openstack:///" + U2);
  }

  @Test
  void aRepairedBoardKeepsItsNameAndId() {
    blank("board").dmi("product_uuid", U1).write(CONFIG, "platform: baremetal\n");
    join();
    host.dmi("product_uuid", U2);
    assertThat(apply().status()).isEqualTo(3);
    agent("reset", "--same-machine").orThrow();
    assertThat(apply().orThrow().json().path("instanceId").asText()).isEqualTo(U1);
    assertThat(host.kubeletArguments())
        .containsExactly("--hostname-override=host-1", "--provider-id=baremetal:///" + U1);
    host.dmi("product_uuid", "11111111-2222-4333-8444-555555555555");
    assertThat(apply().status()).isEqualTo(3);
  }

  @Test
  void anIdFromTheConfigFileDoesNotHideNewHardware() {
    blank("board")
        .dmi("product_uuid", U1)
        .write(CONFIG, "platform: baremetal\ninstance-id: asset-1\n");
    join();
    host.dmi("product_uuid", U2);
    assertThat(finding(apply().json(), "hardware-changed")).contains(U1, U2, "on a clone");
    agent("reset", "--same-machine").orThrow();
    assertThat(apply().orThrow().json().path("providerId").asText())
        .isEqualTo("baremetal:///asset-1");
  }

  @Test
  void aFirmwareUpdateThatSwapsTheBytesIsTheSameMachine() {
    blank("board").dmi("product_uuid", U1).write(CONFIG, "platform: baremetal\n");
    join();
    host.dmi("product_uuid", "520A1E5C-3D7B-194E-9A60-0D2F4B6C8E01");
    assertThat(apply().orThrow().json().path("providerId").asText())
        .isEqualTo("baremetal:///" + U1);
  }

  @Test
  void resetLetsTheNameBeChosenAgain() {
    apply().orThrow();
    host.hostName("host-2");
    agent("reset").orThrow();
    assertThat(host.kubeletArguments()).isEmpty();
    assertThat(identify().path("nodeName").asText()).isEqualTo("host-2");
    assertThat(agent("reset").orThrow().stdout()).isEqualTo("nothing to change\n");
  }
}
