package dev.nameplate.cluster.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Invocation;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.client.Config;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * A kubeconfig's {@code exec} entry. Its prompts reach the terminal, and its answer nothing but the
 * client.
 */
final class CredentialPlugin {
  private final ExecConfig exec;
  private final Path kubeconfig;
  private final Cluster cluster;
  private JsonNode credential = JsonNodeFactory.instance.missingNode();

  CredentialPlugin(ExecConfig exec, Path kubeconfig, Cluster cluster) {
    this.cluster = cluster;
    this.exec = exec;
    this.kubeconfig = kubeconfig;
  }

  void logIn(Config config) {
    JsonNode first = current();
    if (first.hasNonNull("token")) {
      config.setOauthTokenProvider(() -> Kubeconfig.sendable(current().path("token").asText()));
    }
    if (first.hasNonNull("clientKeyData")) {
      config.setClientCertData(first.path("clientCertificateData").asText());
      config.setClientKeyData(first.path("clientKeyData").asText());
    }
  }

  private synchronized JsonNode current() {
    if (credential.isMissingNode()
        || (credential.hasNonNull("expirationTimestamp")
            && Instant.now()
                .isAfter(Instant.parse(credential.path("expirationTimestamp").asText())))) {
      credential = run();
    }
    return credential;
  }

  private JsonNode run() {
    String program = exec.getCommand();
    List<String> command = new ArrayList<>();
    command.add(program.contains("/") ? kubeconfig.resolveSibling(program).toString() : program);
    command.addAll(requireNonNullElse(exec.getArgs(), List.of()));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    requireNonNullElse(exec.getEnv(), List.<io.fabric8.kubernetes.api.model.ExecEnvVar>of())
        .forEach(variable -> builder.environment().put(variable.getName(), variable.getValue()));
    ObjectNode request =
        JsonNodeFactory.instance
            .objectNode()
            .put("apiVersion", exec.getApiVersion())
            .put("kind", "ExecCredential");
    boolean interactive =
        !"Never".equals(exec.getInteractiveMode()) && Invocation.ofThisProcess().onTerminal();
    ObjectNode spec = request.putObject("spec").put("interactive", interactive);
    if (interactive) {
      builder.redirectInput(ProcessBuilder.Redirect.INHERIT);
    }
    if (Boolean.TRUE.equals(exec.getProvideClusterInfo())) {
      describeCluster(spec.putObject("cluster"));
    }
    builder.environment().put("KUBERNETES_EXEC_INFO", request.toString());
    try {
      Process process = builder.start();
      process.getOutputStream().close();
      byte[] answer = process.getInputStream().readAllBytes();
      if (process.waitFor() != 0) {
        throw failed("ended with status " + process.exitValue());
      }
      JsonNode status = new ObjectMapper().readTree(answer).path("status");
      if (!status.hasNonNull("token") && !status.hasNonNull("clientKeyData")) {
        throw failed("gave no credential");
      }
      return status;
    } catch (JsonProcessingException garbled) {
      throw failed("gave an answer that is not JSON");
    } catch (IOException error) {
      throw failed("could not be run (" + Failure.reason(error) + ")");
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw failed("was interrupted");
    }
  }

  private void describeCluster(ObjectNode json) {
    json.put("server", cluster.getServer())
        .put("certificate-authority-data", cluster.getCertificateAuthorityData())
        .put("insecure-skip-tls-verify", cluster.getInsecureSkipTlsVerify())
        .put("proxy-url", cluster.getProxyUrl());
    requireNonNullElse(
            cluster.getExtensions(), List.<io.fabric8.kubernetes.api.model.NamedExtension>of())
        .stream()
        .filter(named -> "client.authentication.k8s.io/exec".equals(named.getName()))
        .forEach(named -> json.set("config", new ObjectMapper().valueToTree(named.getExtension())));
  }

  private Failure failed(String how) {
    return Failure.undecided(
        "the credential plugin '"
            + exec.getCommand()
            + "' "
            + how
            + "; log in again, and check with kubectl");
  }
}
