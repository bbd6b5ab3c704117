package dev.nameplate.agent.kubelet;

import static java.util.stream.Collectors.joining;

import dev.nameplate.agent.files.FileChange;
import dev.nameplate.agent.systemd.Unit;
import dev.nameplate.agent.systemd.Word;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.core.identity.Distribution;
import dev.nameplate.core.identity.Enrolment;
import dev.nameplate.core.identity.KubeletSetup;
import dev.nameplate.core.identity.Registration;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.core.node.Taint;
import dev.nameplate.metadata.host.Host;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** kubeadm's unit, which ends kubelet's command line with {@code $KUBELET_EXTRA_ARGS}. */
final class Kubeadm implements Handoff {
  private static final String DEB = "/etc/default/kubelet";
  private static final String RPM = "/etc/sysconfig/kubelet";
  private static final String FLAGS = "/var/lib/kubelet/kubeadm-flags.env";
  private static final String EXTRA = "$" + ExtraArguments.VARIABLE;

  static final List<String> SIGNS =
      List.of(
          DEB,
          RPM,
          FLAGS,
          "/usr/lib/systemd/system/kubelet.service.d/10-kubeadm.conf",
          "/etc/systemd/system/kubelet.service.d/10-kubeadm.conf");

  private final Host host;
  private final Unit installed;
  private final Unit unit;
  private final String file;
  private final ExtraArguments extra;
  private final Flags flags;
  private final KubeletConfiguration configuration;

  Kubeadm(Host host) {
    this.host = host;
    installed = Unit.read(host, "kubelet.service", host::text);
    unit = completed(installed, host);
    // The last file to assign the variable hides the others.
    file =
        unit.environmentFiles().stream()
            .filter(each -> each.equals(DEB) || each.equals(RPM) || read(host, each).assigns())
            .reduce((earlier, later) -> later)
            .orElseThrow();
    extra = read(host, file);
    flags =
        new Flags(
            unit.expand(
                unit.variables(each -> Optional.of(read(host, each).withoutOurs().text()))));
    configuration =
        new KubeletConfiguration(host, flags, "/var/lib/kubelet/config.yaml", host::text);
  }

  @Override
  public KubeletSetup setup() {
    return configuration.setup(Distribution.KUBEADM);
  }

  @Override
  public String certificateFile() {
    return flags
        .text("cert-dir")
        .map(folder -> folder + "/" + ClientCertificate.CURRENT)
        .orElse(Handoffs.usualCertificate(Distribution.KUBEADM));
  }

  @Override
  public Optional<Enrolment> enrolment() {
    return ClientCertificate.in(host, certificateFile())
        .or(
            () ->
                ClientCertificate.inKubeconfig(
                    host, flags.text("kubeconfig").orElse("/etc/kubernetes/kubelet.conf")));
  }

  @Override
  public boolean wasHanded() {
    return extra.holdsOurs();
  }

  @Override
  public List<FileChange> hand(Registration registration, Consumer<Finding> findings) {
    boolean read = installed.mentions(EXTRA) && installed.environmentFiles().contains(file);
    if (!installed.command().isEmpty() && !read) {
      findings.accept(
          AgentCode.SETTING_NOT_HANDED.error(
              "kubelet's unit does not pass on "
                  + EXTRA
                  + " from "
                  + file
                  + ", so kubelet will not get its identity",
              "install kubeadm's drop-in 10-kubeadm.conf, or add that file and variable to the"
                  + " unit"));
    }
    String name = registration.name().value();
    boolean kubeadmKnows =
        flags.all("hostname-override").stream().anyMatch(given -> given.source().endsWith(FLAGS));
    if (!kubeadmKnows
        && !name.equals(DnsNames.canonical(host.hostName()))
        && enrolment().isEmpty()) {
      findings.accept(
          AgentCode.JOIN_NAME.info(
              "kubeadm names a node after its host name, and kubelet will register as " + name,
              "give 'kubeadm init' or 'kubeadm join' --node-name " + name));
    }
    Sourced<String> hidden =
        unit.variables(
                each ->
                    each.equals(file)
                        ? Optional.empty()
                        : Optional.of(read(host, each).withoutOurs().text()))
            .get(ExtraArguments.VARIABLE);
    return List.of(
        FileChange.text(
            host.path(file),
            extra.with(Word.split(hidden == null ? "" : hidden.value()), arguments(registration))));
  }

  @Override
  public List<FileChange> withdraw() {
    // The file stays even when empty, as the unit may not allow for its absence.
    return wasHanded()
        ? List.of(FileChange.text(host.path(file), extra.withoutOurs().text()))
        : List.of();
  }

  private List<Word> arguments(Registration registration) {
    Map<String, String> ours = new LinkedHashMap<>();
    ours.put("hostname-override", registration.name().value());
    ours.put("provider-id", Objects.toString(registration.providerId(), ""));
    ours.put("node-ip", registration.nodeIpList());
    // Kubelet adds up the labels of every --node-labels.
    ours.put("node-labels", String.join(",", registration.labelPairs()));
    if (!registration.taints().isEmpty()) {
      ours.put(
          "register-with-taints",
          configuration.taintsWith(registration.taints()).stream()
              .map(Taint::toString)
              .collect(joining(",")));
    }
    ours.put("cloud-provider", registration.externalCloudProvider() ? "external" : "");
    return ours.entrySet().stream()
        .filter(
            flag ->
                !flag.getValue().isEmpty()
                    && !flags
                        .last(flag.getKey())
                        .equals(
                            Optional.of(
                                new Sourced<>(flag.getValue(), flag.getKey() + " in " + file))))
        .map(flag -> Word.of("--" + flag.getKey() + "=" + flag.getValue()))
        .toList();
  }

  private static ExtraArguments read(Host host, String file) {
    return new ExtraArguments(host.text(file).orElse(""), file);
  }

  /** Stands in for what kubeadm's package would add to the unit, where it is not installed yet. */
  private static Unit completed(Unit unit, Host host) {
    List<String> files = new ArrayList<>(unit.environmentFiles());
    if (!files.contains(FLAGS)) {
      files.add(0, FLAGS);
    }
    if (!files.contains(DEB)
        && !files.contains(RPM)
        && files.stream().noneMatch(each -> read(host, each).assigns())) {
      boolean rpm =
          host.has(RPM)
              || (!host.has(DEB) && host.has("/etc/sysconfig") && !host.has("/etc/debian_version"));
      files.add(rpm ? RPM : DEB);
    }
    List<Sourced<String>> command =
        unit.mentions(EXTRA)
            ? unit.command()
            : Stream.concat(
                    unit.command().stream(),
                    Stream.of("$KUBELET_KUBEADM_ARGS", EXTRA)
                        .map(word -> new Sourced<>(word, "kubeadm's unit")))
                .toList();
    return new Unit(unit.environment(), files, command);
  }
}
