package dev.nameplate.inventory.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nameplate.process.Failure;
import dev.nameplate.process.HostTrust;
import dev.nameplate.process.UserFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** Which servers' certificates are accepted. */
public final class Trust {
  private static final Pattern CERTIFICATE =
      Pattern.compile("-----BEGIN CERTIFICATE-----[^-]++-----END CERTIFICATE-----");

  private Trust() {}

  /** The host's bundle; null, which means the JDK's own, where the host has none. */
  public static TrustManager @Nullable [] ofHost(Map<String, String> environment) {
    return HostTrust.bundle(environment)
        .map(file -> of(file.toString(), UserFile.bytes(file)))
        .orElse(null);
  }

  /** Only the certificates of this PEM text. Like Go, it passes over all else in it. */
  public static TrustManager[] of(String name, byte[] pem) {
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      CertificateFactory certificates = CertificateFactory.getInstance("X.509");
      for (Matcher block = CERTIFICATE.matcher(new String(pem, UTF_8)); block.find(); ) {
        try {
          store.setCertificateEntry(
              "ca-" + store.size(),
              certificates.generateCertificate(
                  new ByteArrayInputStream(block.group().getBytes(UTF_8))));
        } catch (CertificateException damaged) {
          // One odd certificate in a host's bundle must not take the others with it.
        }
      }
      if (store.size() == 0) {
        throw Failure.badInput(
            name + " holds no readable PEM certificate; give the cloud's CA bundle");
      }
      TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
      factory.init(store);
      return factory.getTrustManagers();
    } catch (GeneralSecurityException | IOException error) {
      throw Failure.undecided("cannot set up TLS: " + Failure.reason(error), error);
    }
  }

  /** For {@code tls-insecure}, which the user must set. */
  public static TrustManager[] anyServer() {
    return new TrustManager[] {new AnyServer()};
  }

  private static final class AnyServer extends X509ExtendedTrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
