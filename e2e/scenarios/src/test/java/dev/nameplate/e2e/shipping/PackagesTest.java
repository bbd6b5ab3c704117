package dev.nameplate.e2e.shipping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nameplate.process.Version;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("dist")
class PackagesTest {
  /**
   * This machine, with every change kept in memory. It seems to run systemd, and its {@code
   * systemctl} only takes notes.
   */
  private static final String HOST =
      """
      set -eu
      mount -t tmpfs tmpfs /run
      for folder in usr etc var; do
        mkdir /run/$folder-upper /run/$folder-work
        mount -t overlay overlay -o lowerdir=/$folder,upperdir=/run/$folder-upper,workdir=/run/$folder-work /$folder
      done
      export HOME=/run PATH=/usr/sbin:/usr/bin:/sbin:/bin
      mkdir -p /run/systemd/system
      printf '#!/bin/sh\\necho "$*" >>/run/calls\\n' >/usr/bin/systemctl
      chmod +x /usr/bin/systemctl
      for unit in kubelet k3s k3s-agent rke2-agent rke2-server; do
        printf '[Service]\\nExecStart=/bin/true\\n' >/etc/systemd/system/$unit.service
      done
      """;

  @Test
  void theDebInstallsUpgradesAndPurgesWithoutTouchingKubelet() {
    assertLifeCycle(
        "dpkg -i $1", "dpkg -i $1", "dpkg --purge nameplate-agent", Dist.file("*.deb"), "");
  }

  @Test
  void theRpmInstallsUpgradesAndErasesWithoutTouchingKubelet() {
    // This machine's libraries may not be in rpm's database.
    assertLifeCycle(
        "rpm -i --nodeps $1",
        "rpm -U --nodeps --replacepkgs $1",
        "rpm -e nameplate-agent",
        Dist.file("*.rpm"),
        "/var/lib/nameplate\n");
  }

  @Test
  void bothAskForTheLibrariesThatTheBinaryLinks() {
    assertThat(Command.of("rpm", "-qp", "--requires", Dist.file("*.rpm")).run().orThrow().stdout())
        .contains("libz.so.1", "libc.so.6(GLIBC_2.");
    assertThat(Command.of("dpkg-deb", "-f", Dist.file("*.deb"), "Depends").run().orThrow().stdout())
        .matches("libc6 \\(>= 2\\.\\d+\\), zlib1g\n");
  }

  @Test
  void systemdAcceptsTheInstalledUnits() {
    Result result =
        onHost(
            """
            dpkg -i $1 >/dev/null
            for unit in nameplate-agent kubelet k3s k3s-agent rke2-agent rke2-server; do
              systemd-analyze verify $unit.service
            done
            SYSTEMD_LOG_LEVEL=debug systemd-analyze verify kubelet.service 2>&1 | grep 'Wants: nameplate'
            """,
            Dist.file("*.deb"));

    assertThat(result.stderr()).doesNotContain("nameplate");
    assertThat(result.stdout()).contains("Wants: nameplate-agent.service");
  }

  private static void assertLifeCycle(
      String install, String upgrade, String remove, Path file, String left) {
    Result result =
        onHost(
            """
            %s >&2
            nameplate-agent --version
            mkdir -p /var/lib/nameplate/state
            touch /var/lib/nameplate/state/identity.json
            %s >&2
            test -e /var/lib/nameplate/state/identity.json
            %s >&2
            sort -u /run/calls
            cd /run/usr-upper && find . -name '*nameplate*' -o -name '*.service.d'
            find /var/lib -maxdepth 1 -name nameplate
            """
                .formatted(install, upgrade, remove),
            file);

    assertThat(result.stdout())
        .isEqualTo("nameplate-agent " + Version.CURRENT + "\ndaemon-reload\n" + left);
    assertThat(result.stderr()).doesNotContain("warning");
  }

  private static Result onHost(String script, Path file) {
    assumeTrue(Command.of("unshare", "--mount", "true").run().status() == 0, "it needs root");
    return Command.of(
            "unshare", "--mount", "--propagation=private", "sh", "-c", HOST + script, "sh", file)
        .run()
        .orThrow();
  }
}
