package dev.nameplate.testbed.openstack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.testbed.CertificateAuthority;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Daemon;
import dev.nameplate.testbed.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/**
 * Debian's Keystone and nova-api, with Nova's metadata service, on 127.0.0.1. Servers are database
 * rows and Neutron is a stand-in. The user {@code nameplate} has only the {@code reader} role, in
 * the projects {@code cluster}, which owns the servers, and {@code empty}.
 */
public final class RealOpenStack {
  public static final String REGION = "RegionOne";

  private static final Path PYTHON = Path.of("/usr/bin/python3");
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Prefix matches, host name sanitising, duplicates, and one for tests to rename. */
  private static final List<String> NAMES =
      List.of("worker-1", "worker-10", "Worker_2.Example Test", "twin", "twin", "to-rename");

  private static RealOpenStack shared;

  /** A server under its first name. */
  public record Server(String id, String name, String address, int metadataPort) {
    /** The metadata service as this server's guest sees it. */
    public String metadataUrl() {
      return "http://127.0.0.1:" + metadataPort;
    }
  }

  private final Path folder = Scratch.folder("openstack");
  private final String password = "p#;" + UUID.randomUUID();
  private final Map<String, Integer> ports = new HashMap<>();
  private final List<Server> servers = new ArrayList<>();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final JsonNode seeded;

  private RealOpenStack() throws IOException {
    configure();
    Daemon keystone = script("keystone").start(folder.resolve("keystone.log"));
    script("nova-databases").run().orThrow();
    keystone.waitUntil("ready", () -> status(authUrl()) == 200);
    script("seed").run().orThrow();
    seeded = JSON.readTree(folder.resolve("seeded.json").toFile());
    script("neutron").start(folder.resolve("neutron.log"));
    Command.of(PYTHON, "-c", "from nova.cmd.api import main; main()", "--config-file", "nova.conf")
        .in(folder)
        .start(folder.resolve("nova.log"))
        .waitUntil(
            "ready",
            () ->
                status(computeUrl()) == 401
                    && status(servers.get(0).metadataUrl() + "/openstack/latest/meta_data.json")
                        == 200);
  }

  /** One for the whole JVM. Skips the test where OpenStack is not installed. */
  public static synchronized RealOpenStack get() {
    if (shared == null) {
      Assumptions.assumeTrue(
          Files.isExecutable(PYTHON)
              && Command.of(PYTHON, "-c", "import keystone, nova").run().status() == 0,
          "Keystone and Nova are not installed: apt-get install python3-keystone python3-nova");
      try {
        shared = new RealOpenStack();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  public String authUrl() {
    return "http://127.0.0.1:" + ports.get("keystone") + "/v3";
  }

  /** The same Keystone, under a certificate from {@link #caFile}. */
  public String tlsAuthUrl() {
    return "https://127.0.0.1:" + ports.get("keystoneTls") + "/v3";
  }

  public Path caFile() {
    return folder.resolve("ca.pem");
  }

  public List<Server> servers() {
    return List.copyOf(servers);
  }

  public List<Server> named(String name) {
    return servers.stream().filter(server -> server.name().equals(name)).toList();
  }

  /** The keys of {@code [Global]} for a password login. The caller may change the map. */
  public Map<String, String> passwordLogin() {
    return new HashMap<>(
        Map.of(
            "auth-url",
            authUrl(),
            "username",
            "nameplate",
            "password",
            password,
            "tenant-name",
            "cluster",
            "domain-name",
            "Default",
            "region",
            REGION));
  }

  public Map<String, String> applicationCredentialLogin() {
    return new HashMap<>(
        Map.of(
            "auth-url", authUrl(),
            "application-credential-id", seeded.path("credentialId").asText(),
            "application-credential-secret", seeded.path("credentialSecret").asText(),
            "region", REGION));
  }

  public String userId() {
    return seeded.path("userId").asText();
  }

  public String projectId() {
    return seeded.path("projectId").asText();
  }

  /** Through Nova's API. */
  public void rename(Server server, String name) {
    ObjectNode body = JSON.createObjectNode();
    body.putObject("server").put("name", name);
    HttpResponse<String> reply =
        send(
            HttpRequest.newBuilder(URI.create(computeUrl() + "/servers/" + server.id()))
                .header("X-Auth-Token", seeded.path("adminToken").asText())
                .header("Content-Type", "application/json")
                .PUT(HttpRequest.BodyPublishers.ofString(body.toString())));
    if (reply.statusCode() != 200) {
      throw new IllegalStateException("Nova refused the rename: " + reply.body());
    }
  }

  private String computeUrl() {
    return "http://127.0.0.1:" + ports.get("compute") + "/v2.1";
  }

  private void configure() throws IOException {
    Stream.of("keystone", "keystoneTls", "compute", "metadata", "neutron")
        .forEach(name -> ports.put(name, Scratch.freePort()));
    for (String name : NAMES) {
      servers.add(
          new Server(
              UUID.randomUUID().toString(),
              name,
              "192.0.2." + (servers.size() + 1),
              Scratch.freePort()));
    }
    JSON.writeValue(
        folder.resolve("settings.json").toFile(),
        Map.of("ports", ports, "password", password, "servers", servers));
    Map<String, Object> values = new HashMap<>(ports);
    values.putAll(Map.of("folder", folder, "password", password));
    for (String name : List.of("testbed.py", "keystone.conf", "nova.conf", "paste.ini")) {
      try (InputStream template = RealOpenStack.class.getResourceAsStream(name)) {
        Scratch.write(
            folder.resolve(name),
            Pattern.compile("@(\\w+)@")
                .matcher(new String(template.readAllBytes(), UTF_8))
                .replaceAll(key -> Matcher.quoteReplacement(values.get(key.group(1)).toString())));
      }
    }
    CertificateAuthority authority = CertificateAuthority.create();
    CertificateAuthority.Credential server = authority.loopbackServer();
    Scratch.write(caFile(), authority.credential().certificate());
    Scratch.write(folder.resolve("server.pem"), server.certificate() + server.key());
  }

  private Command script(String step) {
    return Command.of(PYTHON, "testbed.py", step).in(folder);
  }

  private int status(String url) {
    return send(HttpRequest.newBuilder(URI.create(url))).statusCode();
  }

  private HttpResponse<String> send(HttpRequest.Builder request) {
    return http.sendAsync(
            request.timeout(Duration.ofMinutes(1)).build(), HttpResponse.BodyHandlers.ofString())
        .join();
  }
}
