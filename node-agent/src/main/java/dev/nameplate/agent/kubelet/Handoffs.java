package dev.nameplate.agent.kubelet;

import dev.nameplate.core.identity.Distribution;
import dev.nameplate.core.identity.Enrolment;
import dev.nameplate.metadata.host.Host;
import dev.nameplate.process.Failure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds out what starts kubelet on a machine. */
public final class Handoffs {
  private static final List<String> PROGRAM_FOLDERS =
      List.of("/usr/bin/", "/usr/local/bin/", "/opt/bin/", "/opt/rke2/bin/");

  private Handoffs() {}

  public static Handoff of(Distribution distribution, Host host) {
    return switch (distribution) {
      case KUBEADM -> new Kubeadm(host);
      case K3S, RKE2 -> new Rancher(host, distribution);
      case OPENSHIFT -> new OpenShift(host);
    };
  }

  /** Those that are installed. Among several, the one that the machine has joined with counts. */
  public static List<Distribution> detect(Host host) {
    if (OpenShift.isInstalled(host)) {
      return List.of(Distribution.OPENSHIFT);
    }
    List<Distribution> installed =
        Stream.of(Distribution.KUBEADM, Distribution.K3S, Distribution.RKE2)
            .filter(each -> signs(each).anyMatch(host::has))
            .toList();
    List<Distribution> joined =
        installed.stream().filter(each -> host.has(usualCertificate(each))).toList();
    return joined.isEmpty() ? installed : joined;
  }

  /** For when the distribution is unknown, or its configuration cannot be read. */
  public static Optional<Enrolment> anyEnrolment(Host host, List<String> alsoIn) {
    return Stream.concat(
            alsoIn.stream(), Stream.of(Distribution.values()).map(Handoffs::usualCertificate))
        .flatMap(file -> ClientCertificate.in(host, file).stream())
        .findFirst()
        .or(
            () ->
                detect(host).stream()
                    .flatMap(each -> configuredEnrolment(each, host).stream())
                    .findFirst());
  }

  public static boolean isUsual(String certificate) {
    return Stream.of(Distribution.values())
        .map(Handoffs::usualCertificate)
        .anyMatch(certificate::equals);
  }

  /** The units' drop-ins look here without being told. */
  public static String usualCertificate(Distribution distribution) {
    return switch (distribution) {
      case KUBEADM, OPENSHIFT -> "/var/lib/kubelet/pki/" + ClientCertificate.CURRENT;
      case K3S, RKE2 -> "/var/lib/rancher/" + distribution.id() + Rancher.CERTIFICATE;
    };
  }

  private static Optional<Enrolment> configuredEnrolment(Distribution distribution, Host host) {
    try {
      return of(distribution, host).enrolment();
    } catch (Failure unreadable) {
      return Optional.empty();
    }
  }

  private static Stream<String> signs(Distribution distribution) {
    String name = distribution.id();
    return Stream.concat(
        PROGRAM_FOLDERS.stream().map(folder -> folder + name),
        distribution == Distribution.KUBEADM
            ? Kubeadm.SIGNS.stream()
            : Stream.of("/etc/rancher/" + name, "/var/lib/rancher/" + name));
  }
}
