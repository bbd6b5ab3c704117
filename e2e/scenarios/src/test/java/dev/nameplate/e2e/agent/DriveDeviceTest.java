package dev.nameplate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.metadata.Documents;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.metadata.FakeMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drives made by the tools that Nova uses, attached as block devices. */
@Tag("kubelet")
class DriveDeviceTest {
  @ParameterizedTest
  @CsvSource({
    "config-2, genisoimage -o image -ldots -allow-lowercase -allow-multidot -l -quiet -J -r -V"
        + " config-2 files",
    "CONFIG-2, truncate -s 64M image && mkfs.vfat -n config-2 image && mcopy -s -i image"
        + " files/openstack ::"
  })
  void aDeviceIsFoundByItsLabel(String label, String make, @TempDir Path folder)
      throws IOException {
    Guest.assumeRootWith("genisoimage", "mkfs.vfat", "mcopy", "losetup");
    Scratch.write(
        folder.resolve("files/openstack/latest/meta_data.json"),
        Documents.nova(Guest.U1, "on-drive").toString());
    Command.of("sh", "-c", make).in(folder).run().orThrow();
    Result attached =
        Command.of("losetup", "--find", "--show", "--read-only", folder.resolve("image")).run();
    assumeTrue(attached.status() == 0, "it needs a loop device");
    String device = attached.stdout().strip();
    try (FakeMetadata absent = FakeMetadata.start()) {
      FakeHost host =
          new FakeHost(folder.resolve("host"))
              .hostName("localhost")
              .write("dev/vdb", "")
              .write("dev/disk/by-label/other", "");
      Files.createSymbolicLink(
          host.root().resolve("dev/disk/by-label/" + label), Path.of("../../vdb"));
      List<String> attach =
          List.of(
              "unshare",
              "--mount",
              "sh",
              "-c",
              "mount --bind " + device + " \"$0\" && exec \"$@\"",
              host.root() + "/dev/vdb");

      new Guest(host, absent).applyUnder(attach).run().orThrow();

      assertThat(host.kubeletArguments())
          .contains("--hostname-override=on-drive", "--provider-id=" + Guest.ID1);
    } finally {
      Command.of("losetup", "--detach", device).run();
    }
  }
}
