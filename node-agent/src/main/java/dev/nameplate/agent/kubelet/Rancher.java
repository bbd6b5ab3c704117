package dev.nameplate.agent.kubelet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.agent.files.FileChange;
import dev.nameplate.agent.files.YamlFile;
import dev.nameplate.agent.systemd.Unit;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.core.identity.Distribution;
import dev.nameplate.core.identity.Enrolment;
import dev.nameplate.core.identity.KubeletSetup;
import dev.nameplate.core.identity.KubeletSetup.CloudController;
import dev.nameplate.core.identity.Registration;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.core.node.NodeName;
import dev.nameplate.core.node.Taint;
import dev.nameplate.metadata.host.Host;
import dev.nameplate.process.JsonOutput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** k3s and RKE2, which merge the files in {@code config.yaml.d} in the order of their names. */
final class Rancher implements Handoff {
  static final String CERTIFICATE = "/agent/client-kubelet.crt";

  /** Last, since a later file's list would replace the agent's. */
  private static final String NAME = "zz-nameplate.yaml";

  private final Host host;
  private final Distribution distribution;
  private final String file;
  private final Flags commandLine;
  private final Flags flags;
  private final Flags kubelet;

  Rancher(Host host, Distribution distribution) {
    this.host = host;
    this.distribution = distribution;
    String id = distribution.id();
    String prefix = id.toUpperCase(Locale.ROOT) + "_";
    Map<String, Sourced<String>> variables = new HashMap<>();
    List<Sourced<String>> typed = new ArrayList<>();
    for (String name : List.of(id, id + "-server", id + "-agent")) {
      Unit unit = Unit.read(host, name + ".service", host::text);
      variables.putAll(unit.variables(host::text));
      typed.addAll(unit.expand(variables));
    }
    commandLine = new Flags(typed);
    String config =
        Optional.ofNullable(variables.get(prefix + "CONFIG_FILE"))
            .map(Sourced::value)
            .or(() -> commandLine.text("config"))
            .orElse("/etc/rancher/" + id + "/config.yaml");
    file = config + ".d/" + NAME;
    // A variable counts only where neither a file nor the command line gives the flag.
    Stream<Sourced<String>> fromVariables =
        Map.of(
                "NODE_NAME",
                "--node-name=",
                "DATA_DIR",
                "--data-dir=",
                "CLOUD_PROVIDER_NAME",
                "--cloud-provider-name=")
            .entrySet()
            .stream()
            .flatMap(
                known ->
                    Stream.ofNullable(variables.get(prefix + known.getKey()))
                        .map(value -> value.with(known.getValue() + value.value())));
    flags =
        new Flags(
            Stream.of(fromVariables, fromFiles(host, config), typed.stream())
                .flatMap(words -> words)
                .toList());
    kubelet =
        new Flags(
            flags.all("kubelet-arg").stream()
                .map(each -> each.with("--" + each.value().replaceFirst("^-+", "")))
                .toList());
  }

  @Override
  public KubeletSetup setup() {
    Set<String> labels = new HashSet<>(flags.labelKeys("node-label"));
    labels.addAll(kubelet.labelKeys("node-labels"));
    return new KubeletSetup(
        distribution,
        flags.last("node-name").orElse(null),
        kubelet.last("provider-id").orElse(null),
        flags.nodeIp().or(kubelet::nodeIp).orElse(null),
        labels,
        cloudController());
  }

  @Override
  public String certificateFile() {
    return flags
        .text("data-dir")
        .map(folder -> folder + CERTIFICATE)
        .orElse(Handoffs.usualCertificate(distribution));
  }

  @Override
  public Optional<Enrolment> enrolment() {
    return ClientCertificate.in(host, certificateFile()).map(this::withoutNodeId);
  }

  @Override
  public boolean wasHanded() {
    return host.has(file);
  }

  @Override
  public List<FileChange> hand(Registration registration, Consumer<Finding> findings) {
    String name = registration.name().value();
    commandLine
        .last("node-name")
        .filter(typed -> !DnsNames.canonical(typed.value()).equals(name))
        .ifPresent(
            typed ->
                findings.accept(
                    AgentCode.SETTING_NOT_HANDED.error(
                        "the node will not be "
                            + name
                            + ": its unit gives "
                            + typed
                            + ", which beats every file",
                        "remove that flag from the unit")));
    if (isOn("with-node-id")) {
      findings.accept(
          AgentCode.NAME_ADJUSTED.info(
              "with-node-id is on, so the Node is "
                  + name
                  + " with a suffix from /etc/rancher/node/id",
              "turn it off on new nodes, to have the name as it is"));
    }
    List<String> arguments = new ArrayList<>();
    if (registration.providerId() != null) {
      arguments.add("provider-id=" + registration.providerId());
    }
    if (registration.externalCloudProvider() && !kubelet.hasExternalCloudProvider()) {
      arguments.add("cloud-provider=external");
    }
    List<String> taints = flags.all("node-taint").stream().map(Sourced::value).toList();
    ObjectNode keys =
        JsonOutput.object().put("node-name", name).put("node-ip", registration.nodeIpList());
    registration.labelPairs().forEach(keys.putArray("node-label+")::add);
    registration.taints().stream()
        .map(Taint::toString)
        .filter(taint -> !taints.contains(taint))
        .forEach(keys.putArray("node-taint+")::add);
    arguments.forEach(keys.putArray("kubelet-arg+")::add);
    return List.of(FileChange.text(host.path(file), HEADER + YamlFile.text(keys)));
  }

  @Override
  public List<FileChange> withdraw() {
    return List.of(FileChange.removal(host.path(file)));
  }

  private CloudController cloudController() {
    if (kubelet.hasExternalCloudProvider() || flags.last("cloud-provider-name").isPresent()) {
      return CloudController.EXTERNAL;
    }
    return isOn("disable-cloud-controller") ? CloudController.NONE : CloudController.BUILT_IN;
  }

  /** The distribution appends the suffix again at each start. */
  private Enrolment withoutNodeId(Enrolment enrolment) {
    return isOn("with-node-id") && enrolment.name() != null
        ? new Enrolment(
            new NodeName(enrolment.name().value().replaceFirst("(?<=[a-z0-9])-[0-9a-f]{8}$", "")),
            enrolment.file())
        : enrolment;
  }

  private boolean isOn(String flag) {
    return flags.text(flag).orElse("").matches("(?i)true|t|1|yes|y|on");
  }

  /**
   * The operator's files as flags. A key that ends in '+' adds to a list, and any other replaces
   * it.
   */
  private static Stream<Sourced<String>> fromFiles(Host host, String config) {
    Stream<String> dropIns =
        host.list(config + ".d").stream()
            .filter(name -> name.matches("(?i).*\\.ya?ml") && !name.equals(NAME))
            .map(name -> config + ".d/" + name);
    Map<String, List<Sourced<String>>> flags = new LinkedHashMap<>();
    for (String file : Stream.concat(Stream.of(config), dropIns).toList()) {
      for (Map.Entry<String, JsonNode> entry :
          YamlFile.mapping(host.text(file).orElse(""), file).properties()) {
        String key = entry.getKey().replaceFirst("\\+$", "");
        if (key.equals(entry.getKey())) {
          flags.remove(key);
        }
        YamlFile.texts(entry.getValue())
            .forEach(
                value ->
                    flags
                        .computeIfAbsent(key, unused -> new ArrayList<>())
                        .add(new Sourced<>("--" + key + "=" + value, file)));
      }
    }
    return flags.values().stream().flatMap(List::stream);
  }
}
