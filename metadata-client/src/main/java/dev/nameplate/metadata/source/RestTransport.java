package dev.nameplate.metadata.source;

import dev.nameplate.process.HostTrust;
import dev.nameplate.process.Version;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.PemTrustOptions;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.RuntimeType;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.client.Client;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.resteasy.reactive.client.api.LoggingScope;
import org.jboss.resteasy.reactive.client.api.QuarkusRestClientProperties;
import org.jboss.resteasy.reactive.client.impl.ClientImpl;
import org.jboss.resteasy.reactive.client.logging.DefaultClientLogger;
import org.jboss.resteasy.reactive.common.jaxrs.ConfigurationImpl;
import org.jboss.resteasy.reactive.common.jaxrs.MultiQueryParamMode;

/** The Quarkus REST client, which starts with the first request. */
public final class RestTransport implements Transport {
  private final Map<String, String> environment;
  private final Map<String, Client> clients = new ConcurrentHashMap<>();

  public RestTransport(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public Answer send(String method, URI uri, Map<String, String> headers) throws IOException {
    var request = clients.computeIfAbsent(uri.getScheme(), this::client).target(uri).request();
    headers.forEach(request::header);
    try (InputStream body = request.method(method, InputStream.class)) {
      return new Answer(200, body == null ? new byte[0] : Document.limited(body, uri.toString()));
    } catch (WebApplicationException refused) {
      return new Answer(refused.getResponse().getStatus(), new byte[0]);
    } catch (ProcessingException error) {
      throw new IOException(error);
    }
  }

  /** The builder has no way to take a context. Without it, no proxy is looked for either. */
  private Client client(String scheme) {
    // Mutiny sets up its context propagation on first use, and fails requests that race to do so.
    Uni.createFrom().item(() -> scheme).await().indefinitely();
    HttpClientOptions options = new HttpClientOptions().setVerifyHost(true);
    if (scheme.equals("https")) {
      trustTheHost(options);
    }
    ConfigurationImpl configuration = new ConfigurationImpl(RuntimeType.CLIENT);
    configuration.property(QuarkusRestClientProperties.CONNECT_TIMEOUT, 2_000);
    configuration.property(QuarkusRestClientProperties.READ_TIMEOUT, 30_000L);
    return new ClientImpl(
        options,
        configuration,
        new OwnEventLoop(),
        /* hostnameVerifier= */ null,
        /* sslContext= */ null,
        /* followRedirects= */ false,
        MultiQueryParamMode.MULTI_PAIRS,
        LoggingScope.NONE,
        new DefaultClientLogger(),
        "nameplate-agent/" + Version.CURRENT,
        /* tlsConfigName= */ null,
        /* clientRequestCustomizers= */ List.of());
  }

  private void trustTheHost(HttpClientOptions options) {
    HostTrust.bundle(environment)
        .ifPresent(
            bundle ->
                options.setTrustOptions(new PemTrustOptions().addCertPath(bundle.toString())));
  }
}
