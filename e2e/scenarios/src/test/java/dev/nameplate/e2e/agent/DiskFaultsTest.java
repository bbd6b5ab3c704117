package dev.nameplate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.metadata.FakeHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real program, killed at its system calls and on real file systems that refuse it. */
@Tag("kubelet")
class DiskFaultsTest {
  private static final String CLOUD_CONF = "etc/kubernetes/cloud.conf";
  private static final List<String> FILES = List.of(CLOUD_CONF, Guest.STATE, Guest.EXTRA_ARGS);

  @TempDir Path folder;
  private Guest guest;
  private String[] change;
  private List<String> before;
  private List<String> after;

  /** An enrolled node, and a run that changes each of its three files. */
  @BeforeEach
  void enrol() {
    Guest.assumeRootWith("strace");
    guest = Guest.in(folder.resolve("host"));
    guest
        .host()
        .write(Guest.EXTRA_ARGS, "KUBELET_EXTRA_ARGS=--max-pods=50\n")
        .write(CLOUD_CONF, "old")
        .enrol("host-1");
    guest.apply("--timeout=1m").orThrow();
    before = files();
    Path own =
        Scratch.write(
            folder.resolve("own.conf"), "[Global]\nuse-clouds = true\npassword = MARKED\n");
    change = new String[] {"--timeout=1m", "--region=north", "--cloud-config-file=" + own};
    guest.apply(change).orThrow();
    after = files();
    restore();
  }

  @AfterEach
  void stop() {
    if (guest != null) {
      guest.close();
    }
  }

  @ParameterizedTest
  @CsvSource({"/chmod, 3", "fsync, 6", "/^rename, 3"})
  void killedAtEveryStepEachFileIsOldOrNewAndTheNextRunFinishes(String call, int steps)
      throws IOException {
    for (int step = 1; step <= steps; step++) {
      restore();
      assertThat(killedAt(call, step).status()).as("killed at %s %d", call, step).isEqualTo(137);
      List<String> now = files();
      IntStream.range(0, FILES.size())
          .forEach(file -> assertThat(now.get(file)).isIn(before.get(file), after.get(file)));
      for (Map.Entry<String, String> file : guest.host().snapshot().entrySet()) {
        if (file.getValue().contains("MARKED")) {
          assertThat(Files.getPosixFilePermissions(guest.host().root().resolve(file.getKey())))
              .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
      }
      guest.apply(change).orThrow();
      assertThat(files()).isEqualTo(after);
      assertThat(guest.host().snapshot().keySet()).noneMatch(name -> name.endsWith(".tmp"));
    }
    restore();
    assertThat(killedAt(call, steps + 1).status()).as("there is no further step").isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "'cat /dev/zero >\"$0/filler\" 2>/dev/null', No space left on device",
    "'mount -o remount,ro \"$0\"', Read-only file system"
  })
  void aDiskThatRefusesLeavesAnEnrolledNodeAsItWas(String fault, String cause) {
    Path outcome = folder.resolve("outcome");
    String script =
        """
        cp -a "$0" "$0.disk" && mount -t tmpfs -o size=256k tmpfs "$0" && cp -a "$0.disk/." "$0" || exit 99
        %s
        "$@"
        status=$?
        cp -a "$0" '%s' && exit $status
        """
            .formatted(fault, outcome);

    Result result =
        guest
            .applyUnder(
                List.of("unshare", "--mount", "sh", "-c", script, guest.host().root().toString()),
                change)
            .run();

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.stderr()).hasLineCount(1).contains(cause, "kubelet starts");
    FakeHost left = new FakeHost(outcome);
    assertThat(FILES.stream().map(left::read).toList()).isEqualTo(before);
    assertThat(left.snapshot().keySet()).noneMatch(name -> name.endsWith(".tmp"));
  }

  @Test
  void ofFourRunsAtOnceOneWrites() {
    List<CompletableFuture<Result>> runs =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> guest.apply(change).orThrow(), task -> new Thread(task).start()))
            .limit(4)
            .toList();
    assertThat(runs.stream().map(CompletableFuture::join))
        .filteredOn(run -> run.stdout().contains("wrote "))
        .hasSize(1);
    assertThat(files()).isEqualTo(after);
  }

  private Result killedAt(String call, int step) {
    List<String> strace =
        List.of(
            "strace",
            "-f",
            "-o",
            "/dev/null",
            "-e",
            "trace=" + call,
            "-e",
            "inject=" + call + ":signal=KILL:when=" + step);
    return guest
        .applyUnder(strace, change)
        .environment(Map.of("JAVA_OPTS", "-XX:-UsePerfData"))
        .run();
  }

  private List<String> files() {
    return FILES.stream().map(guest.host()::read).toList();
  }

  private void restore() {
    IntStream.range(0, FILES.size())
        .forEach(file -> guest.host().write(FILES.get(file), before.get(file)));
  }
}
