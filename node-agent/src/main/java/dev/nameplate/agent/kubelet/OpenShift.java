package dev.nameplate.agent.kubelet;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.agent.files.FileChange;
import dev.nameplate.agent.files.YamlFile;
import dev.nameplate.agent.systemd.EnvironmentFile;
import dev.nameplate.agent.systemd.Unit;
import dev.nameplate.agent.systemd.Word;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.core.identity.Distribution;
import dev.nameplate.core.identity.Enrolment;
import dev.nameplate.core.identity.KubeletSetup;
import dev.nameplate.core.identity.Registration;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.metadata.host.Host;
import dev.nameplate.process.Failure;
import dev.nameplate.process.JsonOutput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * OpenShift's units. The cloud one takes the providerID from a variable; the on-premises one has no
 * such flag, and takes it only from a kubelet drop-in, which releases before October 2025 do not
 * read.
 */
final class OpenShift implements Handoff {
  private static final String VARIABLES = "/etc/nameplate/kubelet.env";
  private static final String NODE_ENV = "/etc/kubernetes/node.env";
  private static final String UNIT_DROP_IN =
      "/etc/systemd/system/kubelet.service.d/90-nameplate-env.conf";
  private static final String LABELS = "CUSTOM_KUBELET_LABELS";

  /** Stands in for a unit that is not installed yet. */
  private static final String EITHER_UNIT =
      "--config-dir=/etc/openshift/kubelet.conf.d --node-labels=${CUSTOM_KUBELET_LABELS}"
          + " --node-ip=${KUBELET_NODE_IP} --hostname-override=${KUBELET_NODE_NAME}"
          + " --provider-id=${KUBELET_PROVIDERID}";

  private final Host host;
  private final Unit unit;
  private final Map<String, Sourced<String>> variables;
  private final Flags flags;
  private final KubeletConfiguration configuration;
  private final ManagedFiles managed;

  OpenShift(Host host) {
    this.host = host;
    Function<String, Optional<String>> theirs =
        file -> host.text(file).filter(text -> !text.startsWith(HEADER));
    Unit installed = Unit.read(host, "kubelet.service", theirs);
    unit =
        installed.command().isEmpty()
            ? new Unit(
                installed.environment(),
                Stream.concat(
                        Stream.of("/etc/kubernetes/kubelet-env", NODE_ENV),
                        installed.environmentFiles().stream())
                    .toList(),
                Word.split(EITHER_UNIT).stream()
                    .map(word -> new Sourced<>(word.value(), "OpenShift's unit"))
                    .toList())
            : installed;
    variables = unit.variables(theirs);
    flags = new Flags(unit.expand(variables));
    configuration = new KubeletConfiguration(host, flags, "/etc/kubernetes/kubelet.conf", theirs);
    managed = new ManagedFiles(host);
  }

  static boolean isInstalled(Host host) {
    return Stream.of(
                "/etc/machine-config-daemon",
                "/etc/ignition-machine-config-encapsulated.json",
                "/etc/openshift/kubelet.conf.d")
            .anyMatch(host::has)
        || host.attribute("/etc/os-release")
            .lines()
            .anyMatch(line -> line.matches("ID=\"?(rhcos|scos)\"?|OPENSHIFT_VERSION=.*"));
  }

  @Override
  public KubeletSetup setup() {
    KubeletSetup setup = configuration.setup(Distribution.OPENSHIFT);
    return setup.nodeIp() != null ? setup : addressToCome().map(setup::withNodeIp).orElse(setup);
  }

  /**
   * On a first boot OpenShift's choice may not be made yet. An address handed over now would be
   * taken back at kubelet's next start, from a running node.
   */
  private Optional<Sourced<String>> addressToCome() {
    return host.list("/etc/systemd/system/kubelet-dependencies.target.requires").stream()
        .filter(service -> service.startsWith("nodeip-configuration"))
        .findFirst()
        .map(service -> new Sourced<>("that OpenShift picks", service));
  }

  @Override
  public String certificateFile() {
    return Handoffs.usualCertificate(Distribution.OPENSHIFT);
  }

  @Override
  public Optional<Enrolment> enrolment() {
    return ClientCertificate.in(host, certificateFile());
  }

  @Override
  public boolean wasHanded() {
    return isOurs(VARIABLES);
  }

  @Override
  public List<FileChange> hand(Registration registration, Consumer<Finding> findings) {
    reportWhatTheUnitDrops(registration, findings);
    List<FileChange> changes = new ArrayList<>();
    kubeletDropIn().ifPresent(file -> changes.add(kubeletSettings(host.path(file), registration)));
    // The package has the same line, and takes it along when it is removed.
    changes.add(
        FileChange.text(
            host.path(UNIT_DROP_IN), HEADER + "[Service]\nEnvironmentFile=-" + VARIABLES + "\n"));
    // OpenShift's own naming scripts would fill this file from metadata, and yield to an earlier
    // writer.
    if (unit.environmentFiles().contains(NODE_ENV) && (!host.has(NODE_ENV) || isOurs(NODE_ENV))) {
      changes.add(FileChange.text(host.path(NODE_ENV), environment(identity(registration))));
    }
    Map<String, String> all = identity(registration);
    if (!registration.nodeIps().isEmpty()) {
      all.put("KUBELET_NODE_IP", registration.nodeIps().get(0).value());
      all.put("KUBELET_NODE_IPS", registration.nodeIpList());
    }
    if (!registration.labels().isEmpty()) {
      Stream<String> theirs =
          Stream.ofNullable(variables.get(LABELS))
              .map(Sourced::value)
              .filter(labels -> !labels.isBlank());
      all.put(
          LABELS, Stream.concat(theirs, registration.labelPairs().stream()).collect(joining(",")));
    }
    changes.add(FileChange.text(host.path(VARIABLES), environment(all)));
    for (FileChange change : changes) {
      if (change.isNeeded() && managed.contains(change.file())) {
        throw Failure.badInput(
            "the machine-config operator manages "
                + change.file()
                + ", which the agent must write; take that file out of its MachineConfig");
      }
    }
    return changes;
  }

  @Override
  public List<FileChange> withdraw() {
    return Stream.concat(Stream.of(VARIABLES, NODE_ENV, UNIT_DROP_IN), kubeletDropIn().stream())
        .filter(file -> isOurs(file) && !managed.contains(host.path(file)))
        .map(file -> FileChange.removal(host.path(file)))
        .toList();
  }

  @Override
  public Optional<Finding> objectionTo(Path file) {
    return Optional.of(file)
        .filter(managed::contains)
        .map(
            path ->
                AgentCode.CLOUD_CONFIG_NOT_INSTALLED.warning(
                    "the cloud config is not installed: the machine-config operator owns "
                        + path
                        + ", and a change would mark the node Degraded",
                    "put the settings in the ConfigMap openshift-config/cloud-provider-config, or"
                        + " give another --cloud-config-dest"));
  }

  private void reportWhatTheUnitDrops(Registration registration, Consumer<Finding> findings) {
    BiConsumer<String, String> dropped =
        (what, remedy) ->
            findings.accept(
                AgentCode.SETTING_NOT_HANDED.warning(
                    "this release's kubelet unit has no place for " + what, remedy));
    if (!unit.mentions("${KUBELET_NODE_NAME}")) {
      dropped.accept("the node's name", "set the host name to " + registration.name());
    }
    if (registration.providerId() != null
        && !unit.mentions("${KUBELET_PROVIDERID}")
        && kubeletDropIn().isEmpty()) {
      dropped.accept(
          "the providerID", "leave it to the controller, which sets it once the Node has joined");
    }
    if (!registration.taints().isEmpty()
        && (kubeletDropIn().isEmpty() || !flags.all("register-with-taints").isEmpty())) {
      dropped.accept("the startup taint", "turn off --startup-taint for this pool");
    }
    if (!registration.labels().isEmpty() && !unit.mentions("${" + LABELS + "}")) {
      findings.accept(
          AgentCode.SETTING_NOT_HANDED.info(
              "this release's kubelet unit has no place for labels",
              "declare them in the MachineSet or a NodePolicy"));
    }
    if (registration.externalCloudProvider() && !flags.hasExternalCloudProvider()) {
      dropped.accept(
          "--cloud-provider=external",
          "leave out --external-cloud-provider: on OpenShift the cluster's platform decides it");
    }
  }

  private Optional<String> kubeletDropIn() {
    return flags.text("config-dir").map(folder -> folder + "/zz-nameplate.conf");
  }

  private FileChange kubeletSettings(Path file, Registration registration) {
    if (registration.providerId() == null && registration.taints().isEmpty()) {
      return FileChange.removal(file);
    }
    ObjectNode keys =
        JsonOutput.object()
            .put("apiVersion", "kubelet.config.k8s.io/v1beta1")
            .put("kind", "KubeletConfiguration")
            .put("providerID", Objects.toString(registration.providerId(), ""));
    if (!registration.taints().isEmpty()) {
      configuration
          .taintsWith(registration.taints())
          .forEach(
              taint ->
                  keys.withArrayProperty("registerWithTaints")
                      .addObject()
                      .put("key", taint.key())
                      .put("value", taint.value())
                      .put("effect", taint.effect()));
    }
    return FileChange.text(file, HEADER + YamlFile.text(keys));
  }

  private boolean isOurs(String file) {
    return host.text(file).orElse("").startsWith(HEADER);
  }

  private static Map<String, String> identity(Registration registration) {
    Map<String, String> variables = new LinkedHashMap<>();
    variables.put("KUBELET_NODE_NAME", registration.name().value());
    if (registration.providerId() != null) {
      variables.put("KUBELET_PROVIDERID", registration.providerId().value());
    }
    return variables;
  }

  private static String environment(Map<String, String> variables) {
    return variables.entrySet().stream()
        .map(each -> EnvironmentFile.line(each.getKey(), each.getValue()) + "\n")
        .collect(joining("", HEADER, ""));
  }
}
