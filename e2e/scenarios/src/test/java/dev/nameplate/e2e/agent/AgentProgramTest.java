package dev.nameplate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.metadata.FakeMetadata;
import dev.nameplate.testbed.metadata.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only the packaged program can show, on the JVM and as a native binary. */
class AgentProgramTest {
  @TempDir Path folder;

  @Test
  void aRenamedServerKeepsItsIdAndNoProxyIsAsked() {
    try (Guest guest = Guest.in(folder);
        FakeMetadata proxy = FakeMetadata.start().failWith(Reply.CAPTIVE_PORTAL)) {
      guest
          .metadata()
          .openStack(Guest.U1, "renamed")
          .first(FakeMetadata.OPENSTACK_DOCUMENT, Reply.redirect(proxy.url()), Reply.status(503));
      guest
          .host()
          .write(
              "etc/nameplate/agent.yaml",
              "node-name: w-1\nnode-ip-cidr: [192.0.2.5/32]\ncloud-config-file: own.conf\n")
          .write("etc/nameplate/own.conf", "[Global]\nuse-clouds = true\n");
      Map<String, String> proxies =
          Map.of(
              "http_proxy", proxy.url(),
              "HTTP_PROXY", proxy.url(),
              "JAVA_OPTS",
                  "-Dhttp.nonProxyHosts= -Dhttp.proxyHost=127.0.0.1 -Dhttp.proxyPort="
                      + URI.create(proxy.url()).getPort());

      Result result = guest.applyUnder(List.of()).environment(proxies).run().orThrow();

      assertThat(result.stderr()).isEmpty();
      assertThat(proxy.requests()).isEmpty();
      assertThat(guest.host().kubeletArguments())
          .contains("--hostname-override=w-1", "--provider-id=" + Guest.ID1, "--node-ip=192.0.2.5");
      assertThat(folder.resolve("etc/kubernetes/cloud.conf"))
          .hasSameBinaryContentAs(folder.resolve("etc/nameplate/own.conf"));
    }
  }

  @Test
  void anEnrolledNodeGetsItsIdentityWithMetadataDown() {
    try (Guest guest = Guest.in(folder)) {
      guest
          .host()
          .write(
              Guest.STATE,
              Scratch.read(Checkout.file("node-agent/src/test/resources/state/identity-1.json")))
          .enrol("rack2-n4");
      guest.metadata().failWith(Reply.SILENCE);

      Result result = guest.apply("--timeout=1s", "-o", "json");

      assertThat(result.status()).isEqualTo(1);
      assertThat(result.json().at("/sources/nodeName").asText()).contains("certificate");
      assertThat(guest.host().kubeletArguments())
          .contains("--hostname-override=rack2-n4", "--provider-id=" + Guest.ID1);
    }
  }

  @Test
  void awsIsAskedWithAToken() {
    try (FakeMetadata metadata =
        FakeMetadata.start().aws("i-0aaa1111bbbb2222c", "eu-west-1a", "ip-10-0-1-7.ec2.internal")) {
      Guest guest =
          new Guest(
              new FakeHost(folder).dmi("sys_vendor", "Amazon EC2").hostName("pay-01"), metadata);
      guest.apply().orThrow();
      assertThat(guest.host().kubeletArguments())
          .contains(
              "--hostname-override=pay-01", "--provider-id=aws:///eu-west-1a/i-0aaa1111bbbb2222c");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"iso", "vfat"})
  void aDriveImageIsRead(String format) throws IOException {
    Path image = folder.resolve("drive");
    try (InputStream in =
        new GZIPInputStream(
            Files.newInputStream(
                Checkout.file(
                    "node-agent/src/test/resources/drives/config-2." + format + ".gz")))) {
      Files.copy(in, image);
    }
    Result result =
        Programs.agent(
                "identify",
                "--root",
                folder.toString(),
                "--config-drive",
                image.toString(),
                "-o",
                "env")
            .orThrow();
    assertThat(result.stdout())
        .contains("NODE_NAME=on-drive\n", "NODE_PROVIDER_ID=" + Guest.ID1 + "\n");
  }
}
