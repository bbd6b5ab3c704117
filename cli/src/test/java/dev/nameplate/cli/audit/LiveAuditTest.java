package dev.nameplate.cli.audit;

import static dev.nameplate.cli.CliRun.assertRefused;
import static dev.nameplate.cli.LiveFixture.NODES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.cli.CliRun;
import dev.nameplate.cli.LiveFixture;
import dev.nameplate.cli.WriteGate;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiveAuditTest {
  private final LiveFixture live = new LiveFixture();

  @AfterEach
  void removeObjects() {
    live.close();
  }

  @Test
  void aLiveAuditAndAnAuditOfItsDumpAgree() {
    live.unlinkedPair(
        "w-1", "metadata: {labels: {node-role.kubernetes.io/infra: '', version: '1.10'}}");
    live.unlinkedPair("w-2", "taints: [{key: gpu, effect: NoExecute}]");
    live.set("metadata: {labels: {tier: 'yes'}}");
    Result result =
        live.cli()
            .variable("KUBECONFIG", live.cluster.kubeconfigFor("auditor", "system:masters"))
            .with("audit", "-o", "json");
    assertThat(CliRun.codes(result))
        .contains("link-missing", "provider-id-missing", "label-not-applied", "change-held");
    assertThat(result.json().path("notChecked")).isEmpty();
    assertThat(live.cluster.writesBy("auditor")).isEmpty();

    for (String format : List.of("yaml", "json")) {
      String dump =
          live.cluster
              .kubectl("get", "-A", "nodes,machines,machinesets", "-o", format)
              .orThrow()
              .stdout();
      assertThat(
              new CliRun()
                  .stdin(dump.getBytes(UTF_8))
                  .with("audit", "-f", "-", "-o", "json")
                  .json()
                  .path("findings"))
          .isEqualTo(result.json().path("findings"));
    }
  }

  @Test
  void saysWhyNoCloudControllerRunsLiveAndFromAClusterInfoDump() {
    live.create(
        NODES,
        """
        {apiVersion: v1, kind: Node, metadata: {name: w-1}, status: {conditions: [{type: Ready, status: "True"}]},
         spec: {taints: [{key: node.cloudprovider.kubernetes.io/uninitialized, value: "true", effect: NoSchedule}]}}
        """);
    assertThat(live.cli().with("audit").stdout()).contains("none is installed");

    live.create(
        "/api/v1/namespaces/kube-system/serviceaccounts",
        "{apiVersion: v1, kind: ServiceAccount, metadata: {name: ccm}}");
    live.create(
        "/api/v1/namespaces/kube-system/pods",
        """
        {apiVersion: v1, kind: Pod, metadata: {name: openstack-cloud-controller-manager-x7},
         spec: {serviceAccountName: ccm, containers: [{name: ccm, image: ccm}]}}
        """);
    JsonNode findings = live.cli().with("audit", "-o", "json").json().path("findings");
    assertThat(findings.toString()).contains("unschedulable");

    Path folder = live.folder.resolve("dump");
    live.cluster.kubectl("cluster-info", "dump", "--output-directory", folder.toString()).orThrow();
    assertThat(CliRun.run("audit", "-f", folder, "-o", "json").json().path("findings"))
        .isEqualTo(findings);
    for (String format : List.of("json", "yaml")) {
      String printed =
          live.cluster.kubectl("cluster-info", "dump", "-o", format).orThrow().stdout();
      assertThat(printed).contains("==== START logs");
      assertThat(
              new CliRun()
                  .stdin(printed.getBytes(UTF_8))
                  .with("audit", "-f", "-", "-o", "json")
                  .json()
                  .path("findings"))
          .isEqualTo(findings);
    }
  }

  @Test
  void whatMayNotBeListedIsNotChecked() {
    live.unlinkedPair("w-1", "");
    live.patch(
        NODES + "/w-1", "metadata: {annotations: {machine.openshift.io/machine: default/w-1}}");
    live.cluster.apply(
        """
        {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRoleBinding", "metadata": {"name": "node-reader"},
         "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "system:heapster"},
         "subjects": [{"kind": "User", "name": "node-reader"}]}
        """);
    Path reader = live.cluster.kubeconfigFor("node-reader");
    Result result =
        await()
            .atMost(Duration.ofMinutes(1))
            .until(
                () -> CliRun.run("audit", "--kubeconfig", reader, "-o", "json"),
                run -> run.status() != 3);
    assertThat(CliRun.codes(result)).contains("machines-unreadable").doesNotContain("link-missing");
    assertThat(result.json().path("notChecked").toString())
        .contains("Machines (machine.openshift.io)", "forbidden");
  }

  @Test
  void aWorkloadClustersMachinesAreAskedOfItsManagementCluster() {
    live.create(
        NODES,
        "{metadata: {name: w-1, annotations: {cluster.x-k8s.io/machine: w-1}}, status: {conditions:"
            + " [{type: Ready, status: 'True'}]}}");
    Result alone = live.cli().with("audit", "-o", "json");
    assertThat(CliRun.codes(alone)).contains("machines-unreadable");
    assertThat(alone.json().path("notChecked").toString()).contains("give --management-kubeconfig");

    JsonNode skipped =
        live.cli()
            .with("audit", "-o", "json", "--management-kubeconfig", kubeconfig("{token: expired}"))
            .json()
            .path("notChecked");
    assertThat(skipped.findValuesAsText("what"))
        .contains("Machines (cluster.x-k8s.io)", "BareMetalHosts")
        .doesNotContain("MachineSets", "Leases");
    assertThat(skipped.findValuesAsText("reason")).containsOnly("Unauthorized");
  }

  @Test
  void everyPageIsReadWithProgressOnlyOnATerminal() {
    IntStream.range(0, 501)
        .parallel()
        .forEach(
            index ->
                live.send(
                    "POST",
                    NODES,
                    "application/json",
                    "{\"metadata\": {\"name\": \"n-" + index + "\"}}"));
    live.create(NODES, "metadata: {name: last}");
    Result result = live.cli().onTerminal().with("audit");
    assertThat(result.stdout())
        .isEqualTo("502 Nodes (502 still joining, so not judged yet): no problems found.\n");
    assertThat(result.stderr()).contains("reading the cluster: 502 objects").endsWith("\r\u001b[K");
    assertThat(live.cli().with("audit").stderr()).isEmpty();
  }

  @Test
  void aClusterThatCannotBeJudgedGetsOneLine() {
    assertRefused(live.cli().with("audit"), 3, "has no Nodes");
    assertRefused(live.cli().with("audit", "--context", "staging"), 2, "no context 'staging'");
    assertRefused(CliRun.run("audit"), 2, "no kubeconfig");
    assertRefused(
        CliRun.run("audit", "--kubeconfig", live.cluster.kubeconfigFor("nobody")),
        3,
        "refuses to list Nodes");
    assertRefused(
        CliRun.run("audit", "--kubeconfig", kubeconfig("{token: planted-secret}")),
        3,
        "may have expired");
    Path closed =
        Scratch.write(
            live.folder.resolve("closed"),
            Scratch.read(live.cluster.kubeconfig())
                .replace(live.cluster.server(), "https://127.0.0.1:" + Scratch.freePort()));
    assertRefused(CliRun.run("audit", "--kubeconfig", closed), 3, "cannot reach https://127.0.0.1");
  }

  @Test
  void takesAKubeconfigListAndAnExecPlugin() {
    live.create(NODES, "metadata: {name: w-1}");
    String token =
        Scratch.read(live.cluster.serviceAccountKubeconfig("default", "plugin"))
            .replaceFirst("(?s).*token: ([^}]+).*", "$1");
    live.cluster
        .kubectl(
            "create",
            "clusterrolebinding",
            "plugin",
            "--clusterrole=cluster-admin",
            "--serviceaccount=default:plugin")
        .orThrow();
    Path answer =
        Scratch.write(
            live.folder.resolve("the answer"),
            "{\"apiVersion\": \"client.authentication.k8s.io/v1\", \"kind\": \"ExecCredential\","
                + " \"status\": {\"token\": \""
                + token
                + "\"}}");
    Path users =
        Scratch.write(
            live.folder.resolve("users"),
            "users: [{name: test, user: {exec: {apiVersion: client.authentication.k8s.io/v1,"
                + " interactiveMode: Never, command: cat, args: ['"
                + answer
                + "']}}}]");
    CliRun run =
        new CliRun()
            .variable(
                "KUBECONFIG",
                users + ":" + live.folder.resolve("none") + ":" + kubeconfig("{token: shadowed}"));
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                assertThat(run.with("audit").stdout())
                    .startsWith("1 Node")
                    .endsWith(": no problems found.\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{token: planted-secret}",
        "{token: \"planted-secret\\nsecond line\"}",
        "{username: a, password: planted-secret}",
        "{token: [planted-secret}",
        "{token: {planted-secret: 1}}",
        "{client-certificate-data: planted-secret, client-key-data: planted-secret}",
        "{exec: {apiVersion: client.authentication.k8s.io/v1, command: echo, args:"
            + " [planted-secret]}}",
        "{exec: {apiVersion: client.authentication.k8s.io/v1, command: 'false', args:"
            + " [planted-secret], env: [{name: A, value: planted-secret}]}}"
      })
  void noCredentialIsEverPrinted(String user) {
    Result result =
        CliRun.run(
            "fix",
            "--apply",
            "--verbose",
            "--journal",
            live.folder.resolve("journal"),
            "--kubeconfig",
            kubeconfig(user));
    assertThat(result.status()).isIn(2, 3);
    assertThat(result.toString()).doesNotContain("planted", "internal error");
  }

  @Test
  void actsAsTheUserThatTheKubeconfigImpersonates() {
    Path narrowed =
        Scratch.write(
            live.folder.resolve("as"),
            Scratch.read(live.cluster.kubeconfig()).replace("user: {", "user: {as: nobody, "));
    assertRefused(CliRun.run("audit", "--kubeconfig", narrowed), 3, "User \"nobody\"");
  }

  @Test
  void readsAKubeconfigThatPowerShellSaved() throws IOException {
    for (var encoding : List.of(UTF_8, StandardCharsets.UTF_16LE)) {
      Path saved =
          Files.writeString(
              live.folder.resolve("saved"),
              "\ufeff" + Scratch.read(live.cluster.kubeconfig()).replace("\n", "\r\n"),
              encoding);
      assertRefused(CliRun.run("audit", "--kubeconfig", saved), 3, "has no Nodes");
    }
  }

  @Test
  void takesAServerWithoutASchemeAndAKeyInPkcs8() throws IOException {
    var login = live.cluster.authority().client("auditor", "system:masters");
    var pair = (PEMKeyPair) new PEMParser(new StringReader(login.key())).readObject();
    Path key =
        Scratch.write(
            live.folder.resolve("key"),
            "-----BEGIN PRIVATE KEY-----\n"
                + Base64.getMimeEncoder().encodeToString(pair.getPrivateKeyInfo().getEncoded())
                + "\n-----END PRIVATE KEY-----\n");
    Path certificate = Scratch.write(live.folder.resolve("certificate"), login.certificate());
    Path file = kubeconfig("{client-certificate: " + certificate + ", client-key: " + key + "}");
    Scratch.write(file, Scratch.read(file).replace("https://", ""));

    assertRefused(CliRun.run("audit", "--kubeconfig", file), 3, "has no Nodes");
  }

  @Test
  void aPluginThatAsksIsToldOfTheCluster() {
    Path told = live.folder.resolve("told");
    CliRun.run(
        "audit",
        "--kubeconfig",
        kubeconfig(
            "{exec: {apiVersion: client.authentication.k8s.io/v1, provideClusterInfo: true,"
                + " command: sh, args: [-c, 'printenv KUBERNETES_EXEC_INFO >"
                + told
                + "']}}"));
    assertThat(told)
        .content()
        .contains("\"server\":\"" + live.cluster.server(), "certificate-authority-data");
  }

  @Test
  void goesThroughTheProxyOfTheEnvironmentExceptToLoopback() throws IOException {
    live.create(NODES, "metadata: {name: w-1}");
    try (WriteGate proxy = new WriteGate(live, moment -> true)) {
      Path remote =
          Scratch.write(
              live.folder.resolve("remote"),
              Scratch.read(proxy.kubeconfig()).replace(proxy.url(), "http://cluster.invalid"));
      CliRun run =
          new CliRun()
              .variable("http_proxy", proxy.url())
              .variable("NO_PROXY", "*.corp.example, odd_name");
      assertThat(run.with("audit", "--kubeconfig", remote).orThrow().stdout()).startsWith("1 Node");
    }
    assertThat(
            live.cli()
                .variable("HTTPS_PROXY", "127.0.0.1:" + Scratch.freePort())
                .with("audit")
                .orThrow()
                .stdout())
        .startsWith("1 Node");
  }

  private Path kubeconfig(String user) {
    return Scratch.write(
        live.folder.resolve("kubeconfig"),
        Scratch.read(live.cluster.kubeconfig())
            .replaceFirst(
                "users: .*",
                Matcher.quoteReplacement("users: [{name: test, user: " + user + "}]")));
  }
}
