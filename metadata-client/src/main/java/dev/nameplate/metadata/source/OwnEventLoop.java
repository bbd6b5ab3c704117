package dev.nameplate.metadata.source;

import dev.nameplate.process.EventLoop;
import io.vertx.core.Vertx;
import java.util.Map;
import java.util.function.Supplier;
import org.jboss.resteasy.reactive.client.impl.ClientProxies;
import org.jboss.resteasy.reactive.client.spi.ClientContext;
import org.jboss.resteasy.reactive.client.spi.ClientContextResolver;
import org.jboss.resteasy.reactive.client.spi.MultipartResponseData;
import org.jboss.resteasy.reactive.common.core.GenericTypeMapping;
import org.jboss.resteasy.reactive.common.core.Serialisers;

/**
 * The REST client's usual context, but for its Vert.x, which would open two loops for each core.
 */
final class OwnEventLoop implements ClientContext {
  private static final ClientContextResolver RESOLVER = ClientContextResolver.getInstance();

  private final ClientContext usual = RESOLVER.resolve(OwnEventLoop.class.getClassLoader());

  @Override
  public Supplier<Vertx> getVertx() {
    return EventLoop::start;
  }

  @Override
  public Serialisers getSerialisers() {
    return usual.getSerialisers();
  }

  @Override
  public GenericTypeMapping getGenericTypeMapping() {
    return usual.getGenericTypeMapping();
  }

  @Override
  public ClientProxies getClientProxies() {
    return usual.getClientProxies();
  }

  @Override
  public Map<Class<?>, MultipartResponseData> getMultipartResponsesData() {
    return usual.getMultipartResponsesData();
  }
}
