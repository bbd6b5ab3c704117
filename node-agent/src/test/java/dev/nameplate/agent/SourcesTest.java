package dev.nameplate.agent;

import static dev.nameplate.testbed.metadata.FakeMetadata.AWS_DOCUMENT;
import static dev.nameplate.testbed.metadata.FakeMetadata.AWS_TOKEN;
import static dev.nameplate.testbed.metadata.FakeMetadata.OPENSTACK_DOCUMENT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.metadata.source.Transport;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.metadata.Documents;
import dev.nameplate.testbed.metadata.FakeMetadata;
import dev.nameplate.testbed.metadata.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest extends OnAMachine {
  @Test
  void ofTwoServersWithOneNameThisOneIsChosen() {
    host.openStack(U2).hostName("cp-1");
    metadata.openStack(U2, "cp-1");
    assertThat(identify().path("providerId").asText()).isEqualTo("openstack:///" + U2);
  }

  @Test
  void metadataThatIsNotReadyYetIsAskedAgain() {
    metadata.first(
        OPENSTACK_DOCUMENT,
        Reply.status(404),
        Reply.status(503),
        Reply.ok("{\"name\": \"no uuid yet\"}"));
    assertThat(identify().path("providerId").asText()).isEqualTo(ID1);
    assertThat(metadata.requests())
        .filteredOn(("GET " + OPENSTACK_DOCUMENT)::equals)
        .hasSizeGreaterThanOrEqualTo(4);
  }

  static Stream<Object[]> badAnswers() {
    return Stream.of(
        new Object[] {Reply.CAPTIVE_PORTAL, "not a whole JSON document"},
        new Object[] {Reply.ok("{\"uuid\": \"" + U1 + "\", \"na"), "not a whole JSON document"},
        new Object[] {
          Reply.ok("{\"a\":".repeat(60) + "1" + "}".repeat(60)), "not a whole JSON document"
        },
        new Object[] {Reply.ok("{\"uuid\": \"i-00000001\"}"), "not a valid 'uuid'"},
        new Object[] {Reply.ok("{\"uuid\": \"x\\n--evil=$(id)\"}"), "not a valid 'uuid'"},
        new Object[] {Reply.status(500), "HTTP 500"},
        new Object[] {Reply.SILENCE, "did not answer in time"});
  }

  @ParameterizedTest
  @MethodSource("badAnswers")
  void aBadAnswerGivesKubeletNothing(Reply reply, String cause) {
    metadata.serve(OPENSTACK_DOCUMENT, reply);
    // On a loaded machine, the first deadline may pass before any answer.
    await()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() -> assertThat(refused(3, BRIEFLY)).contains(cause));
  }

  @Test
  void anOversizedAnswerIsRefusedWithoutWaitingForItsEnd() {
    metadata.serve(OPENSTACK_DOCUMENT, Reply.ENDLESS);
    assertThat(refused(3)).contains("larger than 1 MiB");
  }

  @Test
  void aRedirectIsNotFollowed() {
    metadata
        .serve("/elsewhere", Documents.nova(U2, "other").toString())
        .first(OPENSTACK_DOCUMENT, Reply.redirect(metadata.url() + "/elsewhere"));
    assertThat(identify().path("instanceId").asText()).isEqualTo(U1);
    assertThat(metadata.requests()).doesNotContain("GET /elsewhere");
  }

  @Test
  void aServiceThatIsDownNeverMakesAMachineBareMetal() {
    metadata.close();
    assertThat(refused(3, BRIEFLY)).contains(metadata.url()).doesNotContain("baremetal");
  }

  @Test
  void aBadOptionalValueDoesNotCostTheIdentity() {
    metadata
        .serve(
            OPENSTACK_DOCUMENT,
            Documents.nova(U1, "a").put("availability_zone", "Hall B").toString())
        .serve("/latest/meta-data/instance-type", Reply.CAPTIVE_PORTAL)
        .serve("/latest/meta-data/local-ipv4", "not an address")
        .serve("/openstack/latest/network_data.json", Reply.status(500));
    JsonNode output = apply().orThrow().json();
    assertThat(codes(output)).contains("value-adjusted", "source-skipped");
    assertThat(host.kubeletArguments())
        .contains("--provider-id=" + ID1, "--node-labels=topology.kubernetes.io/zone=Hall-B");
  }

  @Test
  void topologyLabelsAreLeftToACloudController() {
    apply("--external-cloud-provider").orThrow();
    assertThat(host.kubeletArguments())
        .containsExactly(
            "--hostname-override=host-1", "--provider-id=" + ID1, "--cloud-provider=external");
  }

  @Test
  void independentValuesAreAskedForAtOnce() {
    CountDownLatch underWay = new CountDownLatch(5);
    Transport real = transport;
    transport =
        (method, uri, headers) -> {
          underWay.countDown();
          await().pollDelay(Duration.ZERO).forever().until(() -> underWay.getCount() == 0);
          return real.send(method, uri, headers);
        };
    identify();
    assertThat(metadata.requests()).contains("GET " + OPENSTACK_DOCUMENT);
    assertThat(underWay.getCount()).isZero();
  }

  @Test
  void awsIsAskedWithATokenAndSilenceIsNoReasonToAskWithout() {
    onAws("ip-10-0-1-7.ec2.internal");
    metadata.serve(AWS_TOKEN, Reply.SILENCE);
    refused(3, BRIEFLY);
    assertThat(metadata.requests()).doesNotContain("GET " + AWS_DOCUMENT);
    metadata.serve(AWS_TOKEN, FakeMetadata.TOKEN).first(AWS_DOCUMENT, Reply.status(401));
    apply().orThrow();
    assertThat(host.kubeletArguments()).contains("--provider-id=aws:///eu-west-1a/" + EC2_ID);
  }

  @Test
  void aServiceOlderThanTokensStillAnswers() {
    onAws("ip-10-0-1-7.ec2.internal");
    metadata.withoutTokens();
    assertThat(identify().path("instanceId").asText()).isEqualTo(EC2_ID);
  }

  /** A scope is spelt as for a link-local address; 1 is the loopback interface. */
  @ParameterizedTest
  @ValueSource(strings = {"[::1]", "[::1%1]"})
  void anIpv6EndpointIsReached(String address) throws IOException {
    InetAddress loopback = InetAddress.getAllByName("::1")[0];
    assumeTrue(NetworkInterface.getByInetAddress(loopback) != null, "it needs IPv6");
    try (FakeMetadata service = FakeMetadata.startOn(loopback).openStack(U1, "a")) {
      assertThat(
              identify(
                      "--timeout=20s",
                      "--metadata-url",
                      "http://" + address + ":" + URI.create(service.url()).getPort())
                  .path("instanceId")
                  .asText())
          .isEqualTo(U1);
    }
  }

  /** The transport here is a function: nothing is sent anywhere. */
  @Test
  void linkLocalMetadataIsFoundOnTheSecondInterfaceWithoutIpv4() {
    environment.remove("NAMEPLATE_METADATA_URL");
    host.write("sys/class/net/ens3/device/vendor", "")
        .write("sys/class/net/ens3/ifindex", "2")
        .write("sys/class/net/ens4/device/vendor", "")
        .write("sys/class/net/ens4/ifindex", "3")
        .write("sys/class/net/cali1/ifindex", "9");
    List<String> asked = new CopyOnWriteArrayList<>();
    transport =
        (method, uri, headers) -> {
          boolean document = uri.getPath().equals(OPENSTACK_DOCUMENT);
          if (document) {
            asked.add(uri.getHost());
          }
          if (!uri.getHost().endsWith("%3]")) {
            throw new IOException("Network is unreachable");
          }
          return new Transport.Answer(
              document ? 200 : 404, Documents.nova(U1, "a").toString().getBytes(UTF_8));
        };
    assertThat(identify().path("providerId").asText()).isEqualTo(ID1);
    assertThat(asked)
        .containsExactly("169.254.169.254", "[fe80::a9fe:a9fe%2]", "[fe80::a9fe:a9fe%3]");
  }

  @Test
  void aRenameSinceTheDriveWasMadeIsNoted() {
    host.configDrive(Documents.nova(U1, "old-a").toString());
    metadata.openStack(U1, "new-a");
    await()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> assertThat(finding(identify(), "instance-renamed")).contains("old-a", "new-a"));
  }

  @Test
  void sourcesThatDisagreeStopANewMachine() {
    host.configDrive(Documents.nova(U2, "other").toString());
    assertThat(refused(3)).contains(U1, U2, "config drive");
  }

  @Test
  void firmwareThatDisagreesStopsANewMachine() {
    host.openStack(U2).write("var/lib/cloud/data/instance-id", "i-00000001\n");
    assertThat(refused(3)).contains(U1, U2, "SMBIOS");
  }

  /** The images were made by genisoimage, with Nova's flags, and by mkfs.vfat and mcopy. */
  @ParameterizedTest
  @CsvSource({"iso, config-2", "vfat, CONFIG-2"})
  void aDriveImageIsFoundByItsLabel(String format, String label) throws IOException {
    blank("ironic").write("dev/disk/by-label/.keep", "");
    Files.write(file("dev/sr0"), image(format));
    Files.createSymbolicLink(file("dev/disk/by-label/" + label), Path.of("../../sr0"));
    metadata.close();
    JsonNode identity = identify("--name-from", "metadata");
    assertThat(identity.path("providerId").asText()).isEqualTo(ID1);
    assertThat(identity.path("nodeName").asText()).isEqualTo("on-drive");
    assertThat(identity.path("instanceType").asText()).isEqualTo("m1.small");
  }

  @ParameterizedTest
  @ValueSource(strings = {"iso", "vfat"})
  void aDamagedImageGivesTheRightIdentityOrAClearError(String format) throws IOException {
    environment.remove("NAMEPLATE_METADATA_URL");
    byte[] sound = image(format);
    int[] used = IntStream.range(0, sound.length).filter(at -> sound[at] != 0).toArray();
    Random random = new Random(1);
    Set<Integer> statuses = new HashSet<>();
    for (int round = 0; round < 60; round++) {
      byte[] damaged =
          Arrays.copyOf(sound, round % 10 == 0 ? used[random.nextInt(used.length)] : sound.length);
      random
          .ints(12, 0, used.length)
          .map(at -> used[at])
          .filter(at -> at < damaged.length)
          .forEach(at -> damaged[at] = (byte) random.nextInt());
      Result result =
          agent(
              "identify",
              "--config-drive",
              Files.write(folder.resolve("drive"), damaged).toString());
      statuses.add(result.status());
      assertThat(result.stdout() + result.stderr())
          .containsAnyOf(ID1, "config drive", "larger than")
          .doesNotContain("internal error");
    }
    assertThat(statuses).containsExactlyInAnyOrder(0, 3);
  }

  @Test
  void aDriveThatHangsIsGivenUpAtTheDeadline() {
    environment.remove("NAMEPLATE_METADATA_URL");
    Command.of("mkfifo", folder.resolve("drive")).run().orThrow();
    assertThat(refused(3, BRIEFLY, "--config-drive", folder.resolve("drive").toString()))
        .contains("could not be read in time");
  }

  @Test
  void aNamedDriveIsTheOnlySource() {
    environment.remove("NAMEPLATE_METADATA_URL");
    transport =
        (method, uri, headers) -> {
          throw new AssertionError("asked " + uri);
        };
    saved("drive/openstack/latest/meta_data.json", Documents.nova(U1, "a").toString());
    JsonNode identity = identify("--config-drive", folder.resolve("drive").toString());
    assertThat(identity.path("providerId").asText()).isEqualTo(ID1);
    assertThat(codes(identity)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "00000000-0000-0000-0000-000000000000",
        "FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF",
        "03000200-0400-0500-0006-000700080009",
        "00020003-0004-0005-0006-000700080009",
        "Not Settable",
        ""
      })
  void aFirmwarePlaceholderIsNoInstanceId(String uuid) {
    blank("board").dmi("product_uuid", uuid);
    assertThat(refused(3, "--platform", "baremetal")).contains("--instance-id");
  }

  private static byte[] image(String format) throws IOException {
    try (InputStream in =
        new GZIPInputStream(
            SourcesTest.class.getResourceAsStream("/drives/config-2." + format + ".gz"))) {
      return in.readAllBytes();
    }
  }
}
