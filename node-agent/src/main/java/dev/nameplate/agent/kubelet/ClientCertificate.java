package dev.nameplate.agent.kubelet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.agent.files.YamlFile;
import dev.nameplate.core.identity.Enrolment;
import dev.nameplate.core.node.NodeName;
import dev.nameplate.metadata.host.Host;
import dev.nameplate.process.Failure;
import dev.nameplate.process.UserFile;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The node that kubelet's credentials are for. The files also hold its key, so nothing is quoted.
 */
final class ClientCertificate {
  static final String CURRENT = "kubelet-client-current.pem";

  private static final String PEM_START = "-----BEGIN CERTIFICATE-----";
  private static final Pattern NODE = Pattern.compile("(?:^|[,+])CN=system:node:([^,+]+)");

  private ClientCertificate() {}

  /** Any content counts as credentials, as it does for the units' drop-ins. */
  static Optional<Enrolment> in(Host host, String file) {
    Path path = host.path(file);
    if (path.toFile().length() == 0) {
      return Optional.empty();
    }
    try {
      return Optional.of(enrolment(new String(UserFile.bytes(path), UTF_8), file));
    } catch (Failure unreadable) {
      return Optional.of(new Enrolment(null, file));
    }
  }

  /**
   * {@code kubeadm init} and hand-made nodes put the certificate, or its path, in the kubeconfig.
   */
  static Optional<Enrolment> inKubeconfig(Host host, String file) {
    try {
      JsonNode user = YamlFile.mapping(host.text(file).orElse(""), file).at("/users/0/user");
      String embedded = user.path("client-certificate-data").asText("");
      String named = user.path("client-certificate").asText("");
      if (!embedded.isEmpty()) {
        return Optional.of(
            enrolment(new String(Base64.getMimeDecoder().decode(embedded), UTF_8), file));
      }
      return named.isEmpty()
          ? Optional.empty()
          : in(host, Path.of(file).resolveSibling(named).toString());
    } catch (Failure | IllegalArgumentException unreadable) {
      return Optional.of(new Enrolment(null, file));
    }
  }

  private static Enrolment enrolment(String pem, String file) {
    byte[] first = pem.substring(Math.max(0, pem.indexOf(PEM_START))).getBytes(UTF_8);
    try {
      var certificate =
          (X509Certificate)
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(first));
      Matcher subject = NODE.matcher(certificate.getSubjectX500Principal().getName());
      return new Enrolment(subject.find() ? new NodeName(subject.group(1)) : null, file);
    } catch (CertificateException | IllegalArgumentException damaged) {
      return new Enrolment(null, file);
    }
  }
}
