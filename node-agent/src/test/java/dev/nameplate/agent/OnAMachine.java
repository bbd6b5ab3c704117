package dev.nameplate.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.agent.files.Disk;
import dev.nameplate.core.identity.NodeIps;
import dev.nameplate.metadata.source.RestTransport;
import dev.nameplate.metadata.source.Transport;
import dev.nameplate.process.Invocation;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.metadata.FakeMetadata;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A Nova guest called {@code host-1}, on which the real command line runs in this JVM. */
abstract class OnAMachine {
  static final String U1 = "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01";
  static final String U2 = "9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02";
  static final String ID1 = "openstack:///" + U1;
  static final String EC2_ID = "i-0aaa1111bbbb2222c";
  static final String STATE = "var/lib/nameplate/state/identity.json";
  static final String HELD = "var/lib/nameplate/state/held";
  static final String CONFIG = "etc/nameplate/agent.yaml";
  static final String EXTRA_ARGS = "etc/default/kubelet";
  static final String CLOUD_CONF = "etc/kubernetes/cloud.conf";
  static final String GOOD_CLOUD_CONF =
      """
      [Global]\r
      auth-url = https://keystone.example/v3\r
      application-credential-id = a1\r
      application-credential-secret = "MARKED#secret"\
      """;

  /** For runs in which no source will answer. Those that wait for an answer get a minute. */
  static final String BRIEFLY = "--timeout=300ms";

  private static final Transport REST = new RestTransport(Map.of());

  @TempDir Path folder;
  FakeHost host;
  FakeMetadata metadata;
  final Map<String, String> environment = new HashMap<>(Map.of("NAMEPLATE_TIMEOUT", "60s"));
  final List<NodeIps.Local> addresses = new ArrayList<>();
  Supplier<List<NodeIps.Local>> localAddresses = () -> addresses;
  Disk disk = Disk.REAL;
  Transport transport = OnAMachine::onLoopbackOnly;

  @BeforeEach
  void boot() {
    blank("host").openStack(U1).hostName("host-1");
    metadata = FakeMetadata.start().openStack(U1, "server-1");
    environment.put("NAMEPLATE_METADATA_URL", metadata.url());
  }

  @AfterEach
  void switchOff() {
    metadata.close();
  }

  /** Goes on with a machine that has no firmware strings. */
  FakeHost blank(String name) {
    host = new FakeHost(folder.resolve(name)).hostName("host-1");
    return host;
  }

  void onAws(String metadataHostName) {
    blank("aws").dmi("sys_vendor", "Amazon EC2");
    metadata.aws(EC2_ID, "eu-west-1a", metadataHostName);
  }

  /** The disk stays, and the instance is another. */
  void becomeAClone() {
    host.openStack(U2);
    metadata.openStack(U2, "server-2");
  }

  void join(String... arguments) {
    apply(arguments).orThrow();
    host.enrol(identify(arguments).path("nodeName").asText());
  }

  void leave() throws IOException {
    Files.delete(host.root().resolve(FakeHost.CERTIFICATE));
  }

  Result agent(String command, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        AgentCommand.run(
            new Invocation(
                InputStream.nullInputStream(),
                new PrintWriter(out),
                new PrintWriter(err),
                environment,
                false),
            new Surroundings(transport, localAddresses, disk),
            with(arguments, command, "--root", host.root().toString()));
    return new Result(status, out.toString(), err.toString());
  }

  JsonNode identify(String... arguments) {
    Result result = agent("identify", with(arguments, "-o", "json"));
    assertThat(result.status()).as(result.stderr()).isIn(0, 1);
    return result.json();
  }

  /** For kubeadm, unless the arguments name another. */
  Result apply(String... arguments) {
    return agent("apply", with(arguments, "--kubelet", "kubeadm", "-o", "json"));
  }

  /** Asserts one line on stderr, the status, and that nothing was written. */
  String refused(int status, String... arguments) {
    Map<String, String> before = host.snapshot();
    Result result = apply(arguments);
    assertThat(result.status()).as(result.toString()).isEqualTo(status);
    assertThat(result.stdout()).isEmpty();
    assertThat(result.stderr()).hasLineCount(1).contains("; ").doesNotContain("internal error");
    assertThat(host.snapshot()).isEqualTo(before);
    return result.stderr();
  }

  Path file(String path) {
    return host.root().resolve(path);
  }

  String saved(String name, String content) {
    return Scratch.write(folder.resolve(name), content).toString();
  }

  static List<String> codes(JsonNode output) {
    return output.path("findings").findValuesAsText("code");
  }

  static String finding(JsonNode output, String code) {
    assertThat(codes(output)).contains(code);
    return output.path("findings").get(codes(output).indexOf(code)).toString();
  }

  private static String[] with(String[] rest, String... first) {
    return Stream.concat(Stream.of(first), Stream.of(rest)).toArray(String[]::new);
  }

  /** No test may reach a real metadata service, whatever the agent asks for. */
  private static Transport.Answer onLoopbackOnly(
      String method, URI uri, Map<String, String> headers) throws IOException {
    if (!uri.getHost().matches("127\\.0\\.0\\.1|\\[::1(%\\w+)?]")) {
      throw new IOException("the tests have no route to " + uri.getHost());
    }
    return REST.send(method, uri, headers);
  }
}
