package dev.nameplate.agent;

import static dev.nameplate.testbed.metadata.FakeMetadata.OPENSTACK_DOCUMENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nameplate.agent.files.Disk;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.metadata.Documents;
import dev.nameplate.testbed.metadata.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent's side of the project's promises. */
class PromisesTest extends OnAMachine {
  private static final String HOSTILE = "a\"b' c\\\n--evil=$(id)`id`,x=y #${HOME}%h<b>\u001b[2J";

  @Test
  void promise1NeverGuessesAProviderId() {
    metadata.failWith(Reply.status(503));
    refused(3, BRIEFLY, "--provider-id", "always");
    metadata.recover().openStack(U2, "host-1");
    refused(3, "--provider-id", "always");
    blank("unknown").dmi("product_uuid", U1);
    apply("--provider-id", "always").orThrow();
    assertThat(host.kubeletArguments()).containsExactly("--hostname-override=host-1");
  }

  static Map<String, Consumer<OnAMachine>> faults() {
    return Map.of(
        "metadata is down", it -> it.metadata.close(),
        "metadata is a portal", it -> it.metadata.failWith(Reply.CAPTIVE_PORTAL),
        "another machine's drive",
            it -> it.host.configDrive(Documents.nova(U2, "other").toString()),
        "corrupt state", it -> it.host.write(STATE, "{\"version\": 1, \"nodeN"),
        "corrupt state and no metadata",
            it -> {
              it.host.write(STATE, "\0\0\0");
              it.metadata.close();
            },
        "corrupt state and certificate",
            it ->
                it.host
                    .write(STATE, "[]")
                    .write("var/lib/kubelet/pki/kubelet-client-2027-01-01-00-00-00.pem", "x"),
        "broken settings", it -> it.host.write(CONFIG, "node-name: ["),
        "an illegal name", it -> it.environment.put("NAMEPLATE_NODE_NAME", "a_b"),
        "a full disk",
            it -> {
              it.environment.put("NAMEPLATE_REGION", "north");
              it.disk =
                  change -> {
                    throw new IOException("No space left on device");
                  };
            },
        "a crash",
            it -> {
              it.environment.put("NAMEPLATE_REGION", "north");
              it.disk =
                  change -> {
                    throw new OutOfMemoryError();
                  };
            });
  }

  static Stream<String> faultNames() {
    return faults().keySet().stream().sorted();
  }

  @ParameterizedTest
  @MethodSource("faultNames")
  void promise4AnEnrolledNodeAlwaysBoots(String fault) {
    join();
    List<String> before = host.kubeletArguments();
    host.hostName("localhost");
    faults().get(fault).accept(this);
    Result result = fault.contains("metadata") ? apply(BRIEFLY) : apply();
    assertThat(result.status()).as(result.toString()).isEqualTo(1);
    assertThat(file(HELD)).doesNotExist();
    assertThat(host.kubeletArguments()).isEqualTo(before);
  }

  @Test
  void promise9SecretsAppearInNoOutput() {
    metadata.serve(
        OPENSTACK_DOCUMENT, Documents.nova(U1, "a").put("admin_pass", "MARKED").toString());
    List<Result> results = new ArrayList<>();
    Runnable everyCommand =
        () -> {
          for (String form : List.of("text", "json", "env")) {
            results.add(agent("identify", "--verbose", "-o", form));
            results.add(apply("--verbose", "-o", form, "--dry-run"));
          }
          results.add(apply("--verbose"));
          results.add(agent("reset", "--verbose"));
        };
    String login =
        "cloud-config:\n  auth-url: https://keystone.example/v3\n  user-id: a\n  tenant-id: b\n  ";
    for (String line :
        List.of(
            "password: MARKED",
            "password: \"MARKED",
            "password: *MARKED",
            "password:MARKED",
            "password: \"MARKED\\r\"",
            "password: !MARKED x",
            "password: {MARKED}",
            "password: {a: MARKED}",
            "\npassword=MARKED: x",
            "\nmetadata-url: 'http://u:MARKED@ x'",
            "password: MARKED\u0001")) {
      host.write(CONFIG, login + line);
      everyCommand.run();
    }
    for (String line :
        List.of(
            "password = MARKED#MARKED",
            "password = \"MARKED",
            "pass_word = MARKED",
            "password = MARKED\\x",
            "MARKED!")) {
      host.write(CONFIG, "cloud-config-file: " + saved("own.conf", "[Global]\n" + line + "\n"));
      everyCommand.run();
    }
    results.add(apply("--verbose", "--metadata-url", "http://u:MARKED@ x"));
    metadata.serve(OPENSTACK_DOCUMENT, "{\"admin_pass\": MARKED}");
    results.add(agent("identify", "--verbose", BRIEFLY));
    assertThat(results).extracting(Result::status).contains(0, 1, 2, 3);
    assertThat(results)
        .allSatisfy(
            result -> assertThat(result.stdout() + result.stderr()).doesNotContain("MARKED"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"kubeadm", "k3s", "rke2", "openshift"})
  void promise10ASecondRunWritesNothing(String distribution) {
    String[] arguments = {
      "--kubelet",
      distribution,
      "--startup-taint",
      "--provider-id",
      "always",
      "--node-label",
      "a=b",
      "--node-ip-cidr",
      "192.0.2.0/24",
      "--cloud-config-file",
      saved("own.conf", GOOD_CLOUD_CONF)
    };
    assertThat(apply(arguments).json().path("changes")).isNotEmpty();
    Map<String, String> after = host.snapshot();
    assertThat(apply(arguments).json().path("changes")).isEmpty();
    assertThat(host.snapshot()).isEqualTo(after);
  }

  @ParameterizedTest
  @ValueSource(strings = {"kubeadm", "k3s", "openshift"})
  void aRunThatEndsAtAnyWriteIsFinishedByTheNext(String distribution) {
    String[] arguments = {
      "--kubelet",
      distribution,
      "--node-name",
      "w-1",
      "--cloud-config-file",
      saved("own.conf", GOOD_CLOUD_CONF)
    };
    List<String> files = apply(arguments).json().path("changes").findValuesAsText("file");
    List<String> written =
        files.stream().map(file -> host.root().relativize(Path.of(file)).toString()).toList();
    List<String> whole = written.stream().map(host::read).toList();
    for (int step = 0; step < files.size(); step++) {
      blank("step-" + step).openStack(U1);
      AtomicInteger left = new AtomicInteger(step);
      disk =
          change -> {
            if (left.getAndDecrement() == 0) {
              Scratch.write(change.file().resolveSibling(".nameplate-1.tmp"), "half");
              throw new IOException("Read-only file system");
            }
            Disk.REAL.change(change);
          };
      Result cut = apply(arguments);
      assertThat(cut.status()).isEqualTo(3);
      assertThat(cut.stderr()).hasLineCount(1).contains("Read-only file system");
      assertThat(file(written.get(written.size() - 1))).doesNotExist();
      apply(arguments);
      assertThat(written.stream().map(host::read).toList()).isEqualTo(whole);
      assertThat(host.snapshot().keySet()).noneMatch(name -> name.endsWith(".tmp"));
    }
  }

  @Test
  void twoRunsAtOnceTakeTurns() {
    host.write(EXTRA_ARGS, "KUBELET_EXTRA_ARGS=--max-pods=50\n");
    AtomicInteger writes = new AtomicInteger();
    disk =
        change -> {
          writes.incrementAndGet();
          // Long enough for the other run to have decided on the old files too.
          await()
              .pollDelay(Duration.ofMillis(200))
              .forever()
              .until(() -> metadata.requests().size() >= 10);
          Disk.REAL.change(change);
        };
    CompletableFuture<Result> other =
        CompletableFuture.supplyAsync(this::apply, task -> new Thread(task).start());
    apply().orThrow();
    other.join().orThrow();
    assertThat(writes).hasValue(2);
    assertThat(host.kubeletArguments()).hasSize(4);
  }

  @Test
  void hostileMetadataReachesNeitherKubeletNorTheTerminal() {
    metadata
        .serve(
            OPENSTACK_DOCUMENT,
            Documents.nova(U1, HOSTILE).put("availability_zone", HOSTILE).toString())
        .serve("/latest/meta-data/instance-type", HOSTILE)
        .serve("/latest/meta-data/local-ipv4", HOSTILE);
    Result result = apply("--name-from", "metadata", "-o", "text").orThrow();
    assertThat(result.stdout()).doesNotContain("\u001b", "\n--evil");
    assertThat(host.kubeletArguments())
        .hasSize(3)
        .allMatch(word -> word.matches("--[-a-z]+=[-\\w.,:/=]+"));
  }

  @Test
  void stateThatWasTamperedWithIsNotHandedOn() {
    join();
    String handed = host.read(EXTRA_ARGS);
    host.write(STATE, host.read(STATE).replace("\"nova\"", "\"a --evil\""));
    metadata.close();
    assertThat(codes(apply(BRIEFLY).json())).contains("state-corrupt");
    assertThat(host.read(EXTRA_ARGS)).isEqualTo(handed);
  }
}
