package dev.nameplate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.metadata.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shipped units under a real systemd. */
@Tag("kubelet")
class BootTest {
  private static final String CONFIG = "etc/nameplate/agent.yaml";

  @TempDir Path root;
  private Guest guest;
  private SystemdMachine machine;

  @BeforeEach
  void install() {
    Guest.assumeRootWith("/usr/lib/systemd/systemd");
    guest = Guest.in(root);
    guest
        .host()
        .write(CONFIG, "timeout: 3s\nmetadata-url: " + guest.metadata().url() + "\n")
        .write(Guest.EXTRA_ARGS, "");
    machine = new SystemdMachine(guest.host());
  }

  @AfterEach
  void switchOff() {
    if (machine != null) {
      machine.close();
      guest.close();
    }
  }

  @Test
  void aNewMachineIsHeldBackUntilItHasAnIdentityAndThenStartsByItself() {
    guest
        .host()
        .write(
            Guest.EXTRA_ARGS,
            "\uFEFFKUBELET_EXTRA_ARGS=\"--a='b c' --d=\\\\\\\\e --f=\\$HOME --g=%h\" # why\r\n");
    guest.metadata().failWith(Reply.status(503));
    machine.boot().waitForJournal("kubelet", "this machine has no identity yet");
    machine.waitForJournal("nameplate-agent", "HTTP 503");
    assertThat(machine.kubeletStarted()).isFalse();

    guest.metadata().recover();

    assertThat(machine.kubeletArguments())
        .startsWith(
            "--a=b c",
            "--d=\\e",
            "--f=$HOME",
            "--g=%h",
            "--hostname-override=host-1",
            "--provider-id=" + Guest.ID1);
  }

  @Test
  void promise4AnEnrolledNodeAlwaysBoots() throws IOException {
    List<String> arguments = machine.boot().kubeletArguments();
    assertThat(arguments).contains("--provider-id=" + Guest.ID1);
    guest.host().enrol("host-1");

    guest.metadata().failWith(Reply.SILENCE);
    assertThat(machine.boot().kubeletArguments()).as("with metadata down").isEqualTo(arguments);
    guest.host().write(Guest.STATE, "{");
    assertThat(machine.boot().kubeletArguments()).as("with corrupt state too").isEqualTo(arguments);
    machine.program(SystemdMachine.AGENT, "kill -KILL $$");
    assertThat(machine.boot().kubeletArguments())
        .as("with an agent that crashes")
        .isEqualTo(arguments);
    machine.close();
    Files.delete(root.resolve(SystemdMachine.AGENT));
    Files.delete(root.resolve("etc/systemd/system/nameplate-agent.service"));
    Scratch.delete(root.resolve("var/lib/nameplate"));
    assertThat(machine.boot().kubeletArguments()).as("with no agent").isEqualTo(arguments);
  }

  @Test
  void aCloneIsHeldBackAndSaysWhyUntilItsCredentialsAreGone() throws IOException {
    guest.apply("--timeout=1m").orThrow();
    guest.host().enrol("host-1").openStack(Guest.U2);
    guest.metadata().openStack(Guest.U2, "server-2");
    machine.boot().waitForJournal("kubelet", "its credentials belong to " + Guest.U1);
    machine.waitForJournal("kubelet", "kubeadm reset");
    assertThat(machine.kubeletStarted()).isFalse();

    Files.delete(root.resolve(FakeHost.CERTIFICATE));

    assertThat(machine.kubeletArguments()).contains("--provider-id=openstack:///" + Guest.U2);
  }
}
