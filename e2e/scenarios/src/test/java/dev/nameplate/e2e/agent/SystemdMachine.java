package dev.nameplate.e2e.agent;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Daemon;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.metadata.FakeHost;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * A container with the real systemd and journald, the agent and its units. Kubelet's unit is shaped
 * like kubeadm's, and kubelet itself is a script that notes its arguments.
 */
final class SystemdMachine implements AutoCloseable {
  static final String AGENT = "usr/bin/nameplate-agent";

  private static final String UNITS = "etc/systemd/system/";
  private static final String ARGUMENTS = "var/lib/kubelet/arguments";

  private final FakeHost host;
  private final Path cgroup;
  private final Path log = Scratch.folder("systemd").resolve("log");
  private Daemon running;

  SystemdMachine(FakeHost host) {
    this.host = host;
    String unified =
        Command.of("findmnt", "-fnt", "cgroup2", "-o", "TARGET").run().stdout().strip();
    assumeTrue(
        !unified.isEmpty() && Files.isWritable(Path.of(unified)),
        "it needs a writable cgroup2 hierarchy");
    cgroup = Path.of(unified, "nameplate-test-" + UUID.randomUUID());
    install();
    Scratch.atExit(this::close);
  }

  void program(String path, String script) {
    host.write(path, "#!/bin/sh\n" + script + "\n");
    host.root().resolve(path).toFile().setExecutable(true);
  }

  SystemdMachine boot() {
    close();
    host.write(ARGUMENTS, "");
    running =
        Command.of("sh", "-euc", "mkdir \"$0\"; echo $$ >\"$0/cgroup.procs\"; exec \"$@\"", cgroup)
            .arguments(
                List.of(
                    "unshare", "--mount", "--uts", "--ipc", "--cgroup", "--pid", "--kill-child"))
            .arguments(
                List.of(
                    Checkout.file("e2e/testbed/boot-systemd"),
                    host.root(),
                    "host-1",
                    Checkout.root(),
                    System.getProperty("java.home")))
            .start(log);
    return this;
  }

  /** Waits for kubelet to start. */
  List<String> kubeletArguments() {
    waitUntil("starting kubelet", this::kubeletStarted);
    return host.read(ARGUMENTS).lines().toList();
  }

  boolean kubeletStarted() {
    return !host.read(ARGUMENTS).isEmpty();
  }

  void waitForJournal(String unit, String text) {
    waitUntil(
        "logging '" + text + "'", () -> inside("journalctl", "-u", unit).stdout().contains(text));
  }

  @Override
  public void close() {
    if (running != null && running.isAlive()) {
      init().forEach(ProcessHandle::destroyForcibly);
      running.waitForExit(Duration.ofMinutes(1));
    }
    Command.of("find", cgroup, "-depth", "-type", "d", "-delete").run();
  }

  private void waitUntil(String state, Callable<Boolean> reached) {
    try {
      running.waitUntil(state, reached);
    } catch (RuntimeException failure) {
      throw new IllegalStateException(inside("journalctl", "-n", "60").stdout(), failure);
    }
  }

  private Stream<ProcessHandle> init() {
    return ProcessHandle.of(running.pid()).stream().flatMap(ProcessHandle::children);
  }

  /** Nothing until systemd runs: before that, the namespace still shows the real machine. */
  private Result inside(String... command) {
    return init()
        .filter(process -> process.info().command().orElse("").endsWith("/systemd"))
        .findFirst()
        .map(
            process ->
                Command.of("nsenter", "-t", process.pid(), "--mount", "--pid")
                    .arguments(List.of(command))
                    .run())
        .orElse(new Result(1, "", ""));
  }

  private void install() {
    for (String unit : List.of("nameplate-agent.service", "kubelet.service.d/90-nameplate.conf")) {
      host.write(UNITS + unit, Scratch.read(Checkout.file("node-agent/systemd/" + unit)));
    }
    String early = "[Unit]\nDefaultDependencies=no\n";
    host.write("etc/machine-id", UUID.randomUUID().toString().replace("-", "") + "\n")
        .write("etc/passwd", "root:x:0:0::/:/bin/sh\n")
        .write("etc/os-release", "ID=debian\n")
        .write(UNITS + "default.target", "[Unit]\nWants=kubelet.service\n")
        .write(UNITS + "basic.target", early)
        .write(
            UNITS + "sysinit.target",
            early + "Wants=systemd-journald.service\nAfter=systemd-journald.service\n")
        .write(
            UNITS + "systemd-journald.service",
            early
                + "[Service]\n"
                + "Type=notify\n"
                + "StandardOutput=null\n"
                + "ExecStart=/usr/lib/systemd/systemd-journald\n")
        .write(
            UNITS + "kubelet.service",
            """
            [Unit]
            StartLimitIntervalSec=0
            [Service]
            EnvironmentFile=-/var/lib/kubelet/kubeadm-flags.env
            EnvironmentFile=-/etc/default/kubelet
            ExecStart=/usr/bin/kubelet $KUBELET_KUBEADM_ARGS $KUBELET_EXTRA_ARGS
            Restart=always
            RestartSec=1
            """);
    program(
        "usr/bin/kubelet",
        "printf '%s\\n"
            + "' \"$@\" >/run/arguments && cp /run/arguments /var/lib/kubelet/new && mv"
            + " /var/lib/kubelet/new /"
            + ARGUMENTS
            + "\nexec sleep infinity");
    program(
        AGENT,
        "JAVA_HOME='%s' exec '%s' \"$@\""
            .formatted(System.getProperty("java.home"), Programs.path("nameplate-agent")));
  }
}
