package dev.nameplate.inventory.openstack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nameplate.cloudconfig.Credentials;
import dev.nameplate.cloudconfig.EffectiveConfig;
import dev.nameplate.cloudconfig.ValueType;
import dev.nameplate.cloudconfig.gcfg.Section;
import dev.nameplate.inventory.net.Proxies;
import dev.nameplate.inventory.net.Trust;
import dev.nameplate.process.Failure;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Sets up the HTTP client that one Global section asks for. */
final class Connection {
  private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(30);

  private Connection() {}

  /** Fails as bad input if the section cannot log in, or a file that it names is unusable. */
  static Keystone open(EffectiveConfig config, Section global, Map<String, String> environment) {
    Credentials credentials = config.conf().credentials(global);
    String name = config.source().name();
    config
        .unresolved(global)
        .or(
            () ->
                credentials.problems().stream()
                    .findFirst()
                    .map(problem -> problem.naming(key -> key).cause()))
        .ifPresent(
            cause -> {
              throw Failure.badInput(
                  name + " cannot log in: " + cause + "; run 'nameplate cloud-config check' on it");
            });
    if (credentials.usesIdentityV2()) {
      throw Failure.badInput(
          name + ": auth-url names Identity v2.0; end it in /v3, and set domain-name");
    }
    Duration timeout =
        ValueType.duration(config.conf().text("Metadata", "request-timeout"))
            .filter(value -> value.toMillis() > 0)
            .orElse(USUAL_TIMEOUT);
    try {
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(clientKey(config, credentials), trust(config, credentials, environment), null);
      return new Keystone(new JsonClient(tls, new Proxies(environment), timeout), credentials);
    } catch (GeneralSecurityException error) {
      throw Failure.undecided("cannot set up TLS: " + Failure.reason(error), error);
    }
  }

  private static TrustManager @Nullable [] trust(
      EffectiveConfig config, Credentials credentials, Map<String, String> environment) {
    if (credentials.get("tls-insecure").equals("true")) {
      return Trust.anyServer();
    }
    if (credentials.has("ca-file")) {
      byte[] pem = file(config, credentials, "ca-file");
      return Trust.of(credentials.get("ca-file"), pem);
    }
    return credentials.has("cafilecontents")
        ? Trust.of("cafilecontents", credentials.get("cafilecontents").getBytes(UTF_8))
        : Trust.ofHost(environment);
  }

  private static KeyManager @Nullable [] clientKey(
      EffectiveConfig config, Credentials credentials) {
    if (!credentials.has("cert-file")) {
      return null;
    }
    PemKeyCertOptions pair =
        new PemKeyCertOptions()
            .setCertValue(Buffer.buffer(file(config, credentials, "cert-file")))
            .setKeyValue(Buffer.buffer(file(config, credentials, "key-file")));
    try {
      // Vert.x itself is needed only to read files.
      return pair.getKeyManagerFactory(null).getKeyManagers();
    } catch (Exception mayQuoteTheKey) {
      throw Failure.badInput(
          config.source().name()
              + ": cert-file and key-file are not a PEM certificate and its unencrypted key;"
              + " correct them");
    }
  }

  private static byte[] file(EffectiveConfig config, Credentials credentials, String key) {
    return config
        .source()
        .open(credentials.get(key))
        .orElseThrow(
            () ->
                Failure.badInput(
                    config.source().name()
                        + ": the file that "
                        + key
                        + " names does not exist on this machine; run 'nameplate cloud-config"
                        + " check' on it"));
  }
}
