package dev.nameplate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nameplate.testbed.MachineApis;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.TestCluster;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Objects on the shared API server, made and read by plain requests. Closing it removes them. */
public final class LiveFixture implements AutoCloseable {
  public static final String NODES = "/api/v1/nodes";
  public static final String MACHINES =
      "/apis/machine.openshift.io/v1beta1/namespaces/default/machines";
  public static final String SETS =
      "/apis/machine.openshift.io/v1beta1/namespaces/default/machinesets";
  private static final ObjectMapper YAML = new com.fasterxml.jackson.dataformat.yaml.YAMLMapper();

  public final TestCluster cluster = TestCluster.shared();
  public final Path folder = Scratch.folder("cli");
  private final Set<String> collections = new HashSet<>();

  static {
    MachineApis.install(TestCluster.shared(), MachineApis.OPENSHIFT);
  }

  public CliRun cli() {
    return new CliRun().variable("KUBECONFIG", cluster.kubeconfig()).variable("HOME", folder);
  }

  /**
   * A running oVirt Node with no providerID, and its unlinked Machine, whose spec holds these
   * fields.
   */
  public void unlinkedPair(String name, String machineSpec) {
    UUID vm = UUID.randomUUID();
    create(
        NODES,
        """
        {apiVersion: v1, kind: Node, metadata: {name: %s, labels: {owner: ops}},
         spec: {taints: [{key: theirs, effect: NoSchedule}]},
         status: {conditions: [{type: Ready, status: "True"}], nodeInfo: {systemUUID: %s}}}
        """
            .formatted(name, vm));
    create(
        MACHINES,
        """
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine,
         metadata: {name: %s, labels: {machine.openshift.io/cluster-api-machineset: workers}},
         spec: {providerID: "ovirt://%s", %s}}
        """
            .formatted(name, vm, machineSpec));
  }

  public void set(String templateSpec) {
    create(
        SETS,
        """
        {apiVersion: machine.openshift.io/v1beta1, kind: MachineSet, metadata: {name: workers},
         spec: {template: {spec: {%s}}}}
        """
            .formatted(templateSpec));
  }

  public void create(String collection, String yaml) {
    collections.add(collection);
    request("POST", collection, "application/json", yaml);
  }

  public void patch(String path, String yaml) {
    request("PATCH", path, "application/merge-patch+json", yaml);
  }

  public JsonNode get(String path) {
    return request("GET", path, "application/json", "{}");
  }

  /** All that a fix may write and an undo can take back, with taints in any order. */
  public List<Object> keysOf(String name) {
    JsonNode node = get(NODES + "/" + name);
    JsonNode machine = get(MACHINES + "/" + name);
    return Stream.of(
            node.at("/metadata/labels"),
            node.at("/metadata/annotations"),
            node.at("/spec/taints"),
            machine.at("/spec/metadata/labels"),
            machine.at("/spec/taints"),
            machine.at("/status/nodeRef"))
        .<Object>map(
            field ->
                field.isArray()
                    ? field.valueStream().collect(Collectors.toSet())
                    : Set.copyOf(field.properties()))
        .toList();
  }

  public List<String> taintsOf(String name) {
    return get(NODES + "/" + name).at("/spec/taints").findValuesAsText("key");
  }

  public HttpResponse<String> send(String method, String path, String type, String body) {
    var http = cluster.client().getHttpClient();
    var request = http.newHttpRequestBuilder().uri(cluster.server() + path);
    return http.sendAsync(
            (method.equals("GET") ? request : request.method(method, type, body)).build(),
            String.class)
        .join();
  }

  private JsonNode request(String method, String path, String type, String yaml) {
    try {
      HttpResponse<String> response = send(method, path, type, YAML.readTree(yaml).toString());
      assertThat(response.isSuccessful()).as(response.body()).isTrue();
      return new ObjectMapper().readTree(response.body());
    } catch (JsonProcessingException error) {
      throw new UncheckedIOException(error);
    }
  }

  @Override
  public void close() {
    collections.forEach(
        collection -> request("DELETE", collection, "application/json", "{gracePeriodSeconds: 0}"));
  }
}
