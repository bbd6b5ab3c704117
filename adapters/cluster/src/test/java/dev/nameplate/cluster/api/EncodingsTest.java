package dev.nameplate.cluster.api;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.protobuf.CodedInputStream;
import dev.nameplate.cluster.Observed;
import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.read.ObjectReader;
import dev.nameplate.cluster.read.SlimMessage;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.testbed.ProcessCluster;
import dev.nameplate.testbed.Requests;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Protobuf and JSON, both from a real API server, must give the same facts. */
@Timeout(120)
class EncodingsTest {
  private static final String NODES = "/api/v1/nodes";
  private static final String PODS = "/api/v1/namespaces/kube-system/pods";
  private static final String REQUESTS = "/apis/certificates.k8s.io/v1/certificatesigningrequests";
  private static final ProcessCluster CLUSTER = ProcessCluster.start();
  private static final ApiServer SERVER = Kubeconfig.open(CLUSTER.kubeconfig(), null, Map.of());

  @BeforeAll
  static void fill() throws IOException {
    create(NODES, "metadata: {name: bare}");
    create(
        NODES,
        """
        metadata:
          name: full
          finalizers: [example.com/held]
          labels: {node-role.kubernetes.io/infra: "", version: "1.10"}
          annotations: {note: "Zürich \\U0001F600", long: %s}
        spec:
          providerID: openstack:///7d4ad9f6-0a53-4a68-9d2c-6f1f1f0c9a11
          taints:
          - {key: plain, effect: NoSchedule}
          - {key: timed, value: "yes", effect: NoExecute, timeAdded: "2026-03-04T05:06:00Z"}
        status:
          conditions: [{type: DiskPressure, status: "False"}, {type: Ready, status: "True"}]
          addresses: [{type: InternalIP, address: 192.0.2.7}, {type: Hostname, address: full}]
          nodeInfo: {machineID: abc, systemUUID: 7D4AD9F6-0A53-4A68-9D2C-6F1F1F0C9A11, bootID: other}
          images: [{names: [%<s], sizeBytes: 1}]
        """
            .formatted("x".repeat(5000)));
    CLUSTER.kubectl("delete", "node", "full", "--wait=false").orThrow();
    create(REQUESTS, "metadata: {name: client}\n" + Requests.client("full"));
    create(REQUESTS, "metadata: {name: serving}\n" + Requests.serving("full", "full", "192.0.2.7"));
    CLUSTER.kubectl("certificate", "approve", "serving").orThrow();
    create("/api/v1/namespaces/kube-system/serviceaccounts", "metadata: {name: ccm}");
    create(
        PODS,
        """
        metadata: {name: openstack-cloud-controller-manager-x7}
        spec: {serviceAccountName: ccm, containers: [{name: ccm, image: ccm}]}
        """);
    patch(
        PODS + "/openstack-cloud-controller-manager-x7/status",
        "status: {phase: Pending, conditions: [{type: PodScheduled, status: 'True'}]}");
  }

  @AfterAll
  static void stop() {
    SERVER.close();
    CLUSTER.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"NODES", "CERTIFICATE_REQUESTS", "PODS"})
  void aListIsTheSameInBoth(Resource resource) throws IOException {
    List<Observed> fromJson = parse(new JsonEncoding(), resource, list(resource, Encoding.JSON));

    assertThat(fromJson)
        .isNotEmpty()
        .noneMatch(seen -> seen.object() instanceof ClusterObject.Malformed);
    assertThat(parse(new ProtobufEncoding(), resource, list(resource, Encoding.PROTOBUF)))
        .isEqualTo(fromJson);
    assertThat(Source.of(SERVER, resource).list(page -> {}).orElseThrow().objects())
        .isEqualTo(fromJson);
  }

  @Test
  void pagesAddUpToTheListing() throws IOException {
    try {
      for (int i = 0; i < 501; i++) {
        create(NODES, "metadata: {name: many-" + i + ", labels: {many: ''}}");
      }
      List<List<Observed>> pages = new ArrayList<>();
      List<Observed> whole =
          Source.of(SERVER, Resource.NODES).list(pages::add).orElseThrow().objects();

      assertThat(pages).extracting(List::size).containsExactly(500, 3);
      assertThat(pages.stream().flatMap(List::stream)).containsExactlyElementsOf(whole);
    } finally {
      CLUSTER.client().nodes().withLabel("many").delete();
    }
  }

  @Test
  void aListThatIsCutAnywhereIsRefusedOrWhole() throws IOException {
    byte[] body = list(Resource.NODES, Encoding.PROTOBUF);
    List<Observed> whole = parse(new ProtobufEncoding(), Resource.NODES, body);
    int refused = 0;
    for (int length = 0; length < body.length; length++) {
      try {
        assertThat(parse(new ProtobufEncoding(), Resource.NODES, Arrays.copyOf(body, length)))
            .isEqualTo(whole);
      } catch (IOException cut) {
        refused++;
      }
    }
    // The envelope ends in two empty fields.
    assertThat(refused).isEqualTo(body.length - 4);
  }

  @Test
  void aTimeBeyondAnyCalendarSpoilsOnlyItsObject() throws IOException {
    // Metadata, its creationTimestamp, and the largest number of seconds.
    byte[] node = HexFormat.of().parseHex("0e" + "0a0c" + "420a" + "08ffffffffffffffff7f");
    JsonNode tree =
        SlimMessage.of(Kind.NODE).orElseThrow().read(CodedInputStream.newInstance(node));

    assertThat(ObjectReader.read(tree, Kind.NODE).orElseThrow().object())
        .isInstanceOf(ClusterObject.Malformed.class);
  }

  @Test
  void aWatchGivesEachChangeAsItHappens() throws Exception {
    Source nodes = Source.of(SERVER, Resource.NODES);
    Source.Position start = nodes.list(page -> {}).orElseThrow().end();
    BlockingQueue<Object> news = new LinkedBlockingQueue<>();
    Thread watch = new Thread(() -> assertThatThrownBy(() -> nodes.watch(start, watcher(news))));
    watch.start();
    try {
      create(NODES, "metadata: {name: late}");
      assertThat(((Observed) news.poll(1, MINUTES)).object().name()).isEqualTo("late");

      String value = "y".repeat(100_000);
      String version = patch(NODES + "/late", "metadata: {annotations: {long: " + value + "}}");
      Observed changed = (Observed) news.poll(1, MINUTES);
      assertThat(changed.version()).isEqualTo(version);
      assertThat(((Node) changed.object()).keys().annotations()).containsEntry("long", value);
    } finally {
      CLUSTER.kubectl("delete", "node", "late").orThrow();
    }
    assertThat(news.poll(1, MINUTES)).isEqualTo(ObjectId.node("late"));
    watch.interrupt();
  }

  @Test
  void aWatchFromBeforeARestartEndsAsGone() throws IOException {
    Source nodes = Source.of(SERVER, Resource.NODES);
    String old = patch(NODES + "/bare", "metadata: {labels: {round: one}}");
    patch(NODES + "/bare", "metadata: {labels: {round: two}}");
    CLUSTER.stopApiServer();
    CLUSTER.startApiServer();
    CLUSTER.waitReady();

    assertThatThrownBy(
            () -> nodes.watch(new Source.Position("v1", old, null), watcher(new ArrayList<>())))
        .isInstanceOfSatisfying(
            ApiError.class, error -> assertThat(error.code()).isEqualTo(ApiError.GONE))
        .hasMessageContaining("too old");
  }

  @Test
  void aRefusedWriteKeepsTheServersReason() {
    assertThatThrownBy(() -> patch(NODES + "/none", "{}"))
        .hasRootCauseMessage("nodes \"none\" not found");
  }

  private static Source.Watcher watcher(Collection<Object> news) {
    return new Source.Watcher() {
      @Override
      public void put(Observed observed) {
        news.add(observed);
      }

      @Override
      public void remove(ObjectId id) {
        news.add(id);
      }
    };
  }

  private static byte[] list(Resource resource, String type) {
    return SERVER.get(
        resource.path(resource.apiVersions().get(0), ""),
        type,
        ApiServer.PATIENCE,
        (encoding, body) -> body.readAllBytes());
  }

  private static List<Observed> parse(Encoding encoding, Resource resource, byte[] body)
      throws IOException {
    List<Observed> objects = new ArrayList<>();
    encoding.page(
        new ByteArrayInputStream(body),
        resource.kind(),
        item -> objects.add(ObjectReader.read(item, resource.kind()).orElseThrow()));
    return objects;
  }

  private static void create(String collection, String yaml) throws IOException {
    SERVER.create(collection, new YAMLMapper().readTree(yaml)).join();
  }

  private static String patch(String path, String yaml) throws IOException {
    return SERVER.patch(path, new YAMLMapper().readTree(yaml)).join();
  }
}
