package dev.nameplate.cli.audit;

import static dev.nameplate.cli.CliRun.assertRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.nameplate.cli.CliRun;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class DumpTest {
  private static final YAMLMapper YAML =
      YAMLMapper.builder().disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER).build();
  private static final Path SAMPLE = CliRun.fixture("link-missing/ovirt");
  private static final String STREAM = Scratch.read(SAMPLE);
  private static final String SECRET =
      "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {password: planted-secret}\n";

  private static ObjectNode node;
  private static ObjectNode machine;
  private static JsonNode clean;

  @TempDir Path folder;

  @BeforeAll
  static void readTheCleanDump() throws IOException {
    List<ObjectNode> objects =
        YAML.readerFor(ObjectNode.class).<ObjectNode>readValues(STREAM).readAll();
    node = objects.get(0);
    machine = objects.get(1);
    clean = CliRun.run("audit", "-f", SAMPLE, "-o", "json").json();
    assertThat(clean.path("findings")).hasSize(3);
  }

  @TestFactory
  Stream<DynamicTest> aDumpAsPeopleSaveItGivesTheSameResult() throws IOException {
    String json = list(node, machine).toPrettyString();
    String yaml = YAML.writeValueAsString(list(node, machine));
    String logs =
        """
        ==== START logs for container a of pod kube-system/b ====
        {"kind": "Node"
        error: x
        no line end==== END logs for container a of pod kube-system/b ====
        """;
    Map<String, byte[]> forms = new LinkedHashMap<>();
    forms.put("a YAML List", utf8(yaml));
    forms.put("a JSON List", utf8(json));
    forms.put("JSON on one line", utf8(list(node, machine).toString()));
    forms.put("a JSON array", utf8("[\n" + node + ",\n" + machine + "]"));
    forms.put("concatenated JSON", utf8(node + "" + machine));
    forms.put("JSON between YAML's separators", utf8(node + "\n---\n" + machine + "\n"));
    forms.put("times as PyYAML writes them", utf8(STREAM.replaceAll("T([0-9:]{8})Z", " $1+00:00")));
    forms.put("times with a bare offset", utf8(STREAM.replaceAll("T([0-9:]{8})Z", "T$1+0000")));
    forms.put("no last line end", utf8(STREAM.strip()));
    forms.put("CRLF", utf8(yaml.replace("\n", "\r\n")));
    forms.put("a byte-order mark", utf8("\ufeff" + json));
    forms.put("PowerShell's UTF-16", ("\ufeff" + yaml.replace("\n", "\r\n")).getBytes(UTF_16LE));
    forms.put("JSON in UTF-16", ("\ufeff" + json).getBytes(UTF_16BE));
    forms.put("a Windows code page", ("# caf\u00e9\n" + yaml).getBytes(ISO_8859_1));
    forms.put("joined files with their marks", utf8("\ufeff" + node + "\r\n\ufeff" + machine));
    forms.put(
        "empty documents and other kinds",
        utf8("---\n---\n" + SECRET + "---\n" + STREAM + "---\n\n---\n"));
    forms.put("every object twice", utf8(STREAM + "---\n" + STREAM));
    forms.put(
        "Lists appended with >>",
        utf8(YAML.writeValueAsString(list(node)) + YAML.writeValueAsString(list(machine))));
    forms.put(
        "objects appended with >>",
        utf8(YAML.writeValueAsString(node) + YAML.writeValueAsString(machine)));
    forms.put(
        "kubectl's warnings", utf8("Warning: v1beta1 is deprecated\nNo resources found\n" + json));
    forms.put(
        "a paste with its prompt",
        utf8("```yaml\n$ kubectl get nodes,machines -A -o yaml\n" + yaml + "```\n"));
    forms.put(
        "the API's own lists",
        utf8(
            YAML.writeValueAsString(typedList(node))
                + "---\n"
                + YAML.writeValueAsString(typedList(machine))));
    forms.put("cluster-info dump", utf8(typedList(node).toPrettyString() + "\n" + logs + machine));
    forms.put(
        "anchors and aliases",
        utf8(
            STREAM
                .replace("name: infra-x1, uid", "name: &name infra-x1, uid")
                .replace("name: infra-x1\n", "name: *name\n")
                .replace("name: infra-x1,", "name: *name,")));
    return forms.entrySet().stream()
        .map(
            form ->
                dynamicTest(
                    form.getKey(),
                    () ->
                        assertThat(fromStdin(form.getValue()).json())
                            .as(form.getKey())
                            .isEqualTo(clean)));
  }

  @Test
  void anAliasInsideAnAnchorIsExpanded() {
    String dump =
        """
        apiVersion: machine.openshift.io/v1beta1
        kind: MachineSet
        metadata: {name: a, namespace: n, labels: &role {node-role.kubernetes.io/infra: ""}}
        spec: &spec {template: {metadata: {labels: *role}}}
        ---
        {apiVersion: machine.openshift.io/v1beta1, kind: MachineSet, metadata: {name: b, namespace: n}, spec: *spec}
        """;
    assertThat(fromStdin(utf8(dump)).json().at("/findings/0/objects").toString())
        .isEqualTo("[\"MachineSet/n/a\",\"MachineSet/n/b\"]");
  }

  @Test
  void aMustGatherTreeIsReadWithoutItsOtherFiles() throws IOException {
    Path image = folder.resolve("quay-io-image-sha256-01");
    Scratch.write(
        image.resolve("cluster-scoped-resources/core/nodes/infra-x1.yaml"),
        "---\n" + YAML.writeValueAsString(node));
    Scratch.write(
        image.resolve(
            "namespaces/openshift-machine-api/machine.openshift.io/machines/infra-x1.yaml"),
        YAML.writeValueAsString(machine));
    Scratch.write(
        image.resolve("namespaces/openshift-machine-api/core/events.yaml"), "items: [cut");
    Scratch.write(
        image.resolve("namespaces/openshift-machine-api/pods/a/a/a/logs/current.log"), "\0");
    Scratch.write(image.resolve("cluster-scoped-resources/core/nodes/._infra-x1.yaml"), "\0macOS");
    Scratch.write(image.resolve("etcd_info/member_list.json"), "{\"members\": []}");
    Scratch.write(image.resolve("etcd_info/alarm_list.json"), "");
    Files.createSymbolicLink(image.resolve("loop"), folder);

    assertThat(CliRun.run("audit", "-f", folder, "-o", "json").json()).isEqualTo(clean);
  }

  @Test
  void inAFolderABrokenFileIsAnErrorOnlyIfItWasOneOfOurs() {
    Scratch.write(folder.resolve("all.YML"), STREAM);
    Scratch.write(folder.resolve("metrics.json"), "{\"a\": ");
    JsonNode report = CliRun.run("audit", "-f", folder, "-o", "json").json();
    assertThat(report.path("findings")).isEqualTo(clean.path("findings"));
    assertThat(report.path("notChecked").toString()).contains("metrics.json:1");

    Scratch.write(folder.resolve("machinesets.json"), "{\"a\": ");
    assertRefused(CliRun.run("audit", "-f", folder), 2, "machinesets.json:1", "cut short");
  }

  @Test
  void ofTwoCopiesTheLaterCountsInEitherOrder() {
    ObjectNode earlier = node.deepCopy();
    earlier.withObject("/metadata").put("resourceVersion", "99");
    ObjectNode later = node.deepCopy();
    later.withObject("/metadata").put("resourceVersion", "100");
    later.withObject("/spec").put("providerID", "bad");
    for (String dump : List.of(earlier + "" + later, later + "" + earlier)) {
      assertThat(CliRun.codes(fromStdin(utf8(dump)))).containsExactly("provider-id-malformed");
    }
  }

  @Test
  void aClockThatRunsAheadDoesNotMoveTheTimeOfCapture() {
    String dump = Scratch.read(CliRun.fixture("node-uninitialized/failed-look-up"));
    assertThat(
            fromStdin(
                    utf8(
                        dump.replaceFirst(
                            "lastHeartbeatTime: \"2026", "lastHeartbeatTime: \"2126")))
                .stdout())
        .contains("a cloud controller runs");
  }

  @Test
  void aClusterNameLeavesOutTheOtherClustersMachines() {
    Path dump =
        Scratch.write(
            folder.resolve("two.yaml"),
            Scratch.read(CliRun.fixture("label-filtered/company-domain"))
                + """
                ---
                apiVersion: cluster.x-k8s.io/v1beta2
                kind: Machine
                metadata: {name: w-1, namespace: test}
                spec: {clusterName: staging, providerID: "openstack:///w-1"}
                """);
    assertThat(CliRun.codes(CliRun.run("audit", "-f", dump, "-o", "json")))
        .contains("provider-id-malformed");
    for (String name : List.of("prod", "prod/prod")) {
      assertThat(CliRun.codes(CliRun.run("audit", "-f", dump, "-o=json", "--cluster-name", name)))
          .containsExactly("label-filtered");
    }
    assertRefused(
        CliRun.run("audit", "-f", dump, "--cluster-name", "test/prod"), 2, "check --cluster-name");
  }

  @Test
  void aNodeThatCannotBeUnderstoodIsNotTakenForGone() {
    String dump =
        Scratch.read(CliRun.fixture("provider-id-mismatch/near-miss"))
            .replaceFirst("2026-03-01T08:00:00Z", "yesterday");
    assertThat(CliRun.codes(fromStdin(utf8(dump)))).containsExactly("object-malformed");
  }

  @Test
  void moreObjectsThanTheLimitAreRefusedInASmallHeap() {
    Path many =
        Scratch.write(
            folder.resolve("many.json"), "{\"items\": [" + "{},".repeat(1_000_000) + "{}]}");
    assertRefused(
        Command.of().arguments(CliRun.asProcess("audit", "-f", many)).run(),
        2,
        "limit of 1,000,000 objects");
  }

  @Test
  void aFirstPageIsNotTakenForTheWholeList() {
    ObjectNode page = typedList(machine);
    page.withObject("/metadata").put("continue", "more");
    assertThat(fromStdin(utf8(node + "" + page)).json().path("notChecked").toString())
        .contains("only the first page");
  }

  @TestFactory
  Stream<DynamicTest> badInputGetsOneLineWithItsCause() throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(zipped)) {
      gzip.write(utf8(STREAM));
    }
    StringBuilder bomb = new StringBuilder("metadata:\n  labels:\n    a0: &a0 [x, x]\n");
    IntStream.range(1, 60)
        .forEach(
            level -> bomb.append("    a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(level, level - 1)));
    return Stream.of(
            Map.entry("stdin is empty", utf8("")),
            Map.entry("stdin is empty", utf8("\ufeff\r\n---\r\n")),
            Map.entry("holds no Node or Machine", utf8(list().toString())),
            Map.entry("holds no Node or Machine", utf8(SECRET)),
            Map.entry("holds no Nodes", utf8(machine.toString())),
            Map.entry(
                "kubectl's table",
                utf8("NAME   STATUS   ROLES    AGE\nw-1    Ready    <none>   3d\n")),
            Map.entry(
                "kubectl's table",
                utf8("{\"kind\": \"Table\", \"apiVersion\": \"meta.k8s.io/v1\"}")),
            Map.entry(
                "cut short",
                utf8(
"""
apiVersion: v1
kind: Node
metadata: {name: w-1, resourceVersion: "7"}
spec:
  providerID: open\
""")),
            Map.entry(
                "kubectl describe", utf8("Name:               w-1\nRoles:              <none>\n")),
            Map.entry("plain text", utf8("node/w-1\nnode/w-2\n")),
            Map.entry(
                "You must be logged in",
                utf8("error: You must be logged in to the server (Unauthorized)\n")),
            Map.entry(
                "nodes is forbidden",
                utf8(
                    "{\"kind\":\"Status\",\"apiVersion\":\"v1\",\"message\":\"nodes is"
                        + " forbidden\",\"code\":403}")),
            Map.entry("unpack it", zipped.toByteArray()),
            Map.entry("stdin:4:", utf8(SECRET.replace("secret}", "secret: [}"))),
            Map.entry("stdin:1:", utf8("{\"password\": planted-secret}")),
            Map.entry("merge keys", utf8("a: &a {b: c}\nmetadata: {<<: *a}")),
            Map.entry("has no anchor", utf8("metadata: *a")),
            Map.entry("aliases expand past the limit", utf8(bomb.toString())),
            Map.entry("limit of 200", utf8("{\"a\":".repeat(100_000))),
            Map.entry("limit of 200", utf8("a: " + "[".repeat(100_000))),
            Map.entry("limit of 2 MiB", utf8("a: " + "x".repeat(3 << 20))),
            Map.entry("limit of 16 MiB", utf8("{\"a\": [" + "1,".repeat(9 << 20) + "1]}")))
        .map(
            bad ->
                dynamicTest(
                    bad.getKey(),
                    () -> {
                      assertRefused(fromStdin(bad.getValue()), 2, bad.getKey());
                      assertThat(
                              new CliRun()
                                  .stdin(bad.getValue())
                                  .with("audit", "-f", "-", "--verbose")
                                  .stderr())
                          .doesNotContain("planted");
                    }));
  }

  @Test
  void aListCutAnywhereIsRefused() throws IOException {
    String yaml = YAML.writeValueAsString(list(node, machine));
    String json = list(node, machine).toPrettyString();
    for (String whole : List.of(yaml.substring(0, yaml.indexOf("kind: \"List\"") + 11), json)) {
      for (int length = 1; length < whole.length(); length += 3) {
        Result result = fromStdin(utf8(whole.substring(0, length)));
        assertRefused(result, 2, "stdin");
      }
    }
  }

  @Test
  void aFileThatIsMissingOrTooLargeIsNamed() throws IOException {
    assertRefused(
        CliRun.run("audit", "-f", folder.resolve("none.yaml")), 2, "none.yaml: no such file");
    assertRefused(CliRun.run("audit", "-f", folder), 2, "no .yaml, .yml or .json file");
    assertRefused(CliRun.run("audit", "-f", ""), 2, "empty name");
    try (RandomAccessFile sparse = new RandomAccessFile(folder.resolve("huge").toFile(), "rw")) {
      sparse.setLength(9L << 30);
    }
    assertRefused(CliRun.run("audit", "-f", folder.resolve("huge")), 2, "limit of 8 GiB");
  }

  /** In kubectl's order of fields, with the kind after the items. */
  private static ObjectNode list(ObjectNode... items) {
    ObjectNode list = YAML.createObjectNode().put("apiVersion", "v1");
    list.putArray("items").addAll(List.of(items));
    return list.put("kind", "List");
  }

  private static ObjectNode typedList(ObjectNode item) {
    return list(item.deepCopy().without(List.of("kind", "apiVersion")))
        .put("apiVersion", item.path("apiVersion").asText())
        .put("kind", item.path("kind").asText() + "List");
  }

  private static Result fromStdin(byte[] content) {
    return new CliRun().stdin(content).with("audit", "-f", "-", "-o", "json");
  }

  private static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }
}
