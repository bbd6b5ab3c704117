package dev.nameplate.metadata.source;

import dev.nameplate.process.HostTrust;
import dev.nameplate.process.Version;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.PemTrustOptions;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.client.Client;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jboss.resteasy.reactive.client.impl.ClientBuilderImpl;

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

  private Client client(String scheme) {
    ClientBuilderImpl builder = new ClientBuilderImpl();
    builder.proxy("none", 0);
    builder.followRedirects(false);
    builder.verifyHost(true);
    builder.setUserAgent("nameplate-agent/" + Version.CURRENT);
    builder.connectTimeout(2, TimeUnit.SECONDS);
    builder.readTimeout(30, TimeUnit.SECONDS);
    if (scheme.equals("https")) {
      builder.clientOptionsCustomizer(this::trustTheHost);
    }
    return builder.build();
  }

  private void trustTheHost(HttpClientOptions options) {
    HostTrust.bundle(environment)
        .ifPresent(
            bundle ->
                options.setTrustOptions(new PemTrustOptions().addCertPath(bundle.toString())));
  }
}
