package dev.nameplate.cluster.api;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.impl.KubernetesClientImpl;

/** fabric8's client without its typed API groups, which would bring every model into a binary. */
final class PlainClient extends KubernetesClientImpl {
  PlainClient(HttpClient http, Config config) {
    super(http, config);
  }

  @Override
  protected void registerDefaultAdapters() {}

  @Override
  protected void registerDefaultHandlers() {}
}
