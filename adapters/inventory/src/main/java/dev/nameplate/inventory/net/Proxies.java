package dev.nameplate.inventory.net;

import dev.nameplate.core.node.IpAddress;
import dev.nameplate.inventory.CloudError;
import inet.ipaddr.IPAddressString;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}, as Go's programs read them. */
public final class Proxies extends ProxySelector {
  private final Map<String, String> environment;

  public Proxies(Map<String, String> environment) {
    this.environment = environment;
    // The JDK otherwise withholds a proxy's password from the tunnel that it is meant for.
    System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
  }

  /** The proxy for a URL, which may carry a user and password. Loopback never has one. */
  public Optional<URI> of(URI target) {
    String name = target.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
    String proxy = variable(name);
    if (proxy.isEmpty() || isExempt(target)) {
      return Optional.empty();
    }
    try {
      URI url = new URI(proxy.contains("://") ? proxy : "http://" + proxy);
      if (url.getHost() != null && url.getScheme().equalsIgnoreCase("http")) {
        return Optional.of(url);
      }
    } catch (URISyntaxException quotesThePassword) {
      // Reported below, in words of our own.
    }
    throw new CloudError(
        CloudError.Kind.MALFORMED,
        name + " is not an http:// URL; correct it, or add the cloud to NO_PROXY");
  }

  @Override
  public List<Proxy> select(URI target) {
    return List.of(
        of(target)
            .map(
                proxy ->
                    new Proxy(
                        Proxy.Type.HTTP,
                        InetSocketAddress.createUnresolved(proxy.getHost(), port(proxy))))
            .orElse(Proxy.NO_PROXY));
  }

  @Override
  public void connectFailed(URI target, SocketAddress proxy, IOException error) {}

  public static int port(URI url) {
    return url.getPort() >= 0
        ? url.getPort()
        : url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
  }

  private boolean isExempt(URI target) {
    String host = target.getHost().toLowerCase(Locale.ROOT).replaceAll("[\\[\\]]", "");
    int port = port(target);
    boolean literal = IpAddress.parse(host).isPresent();
    return Arrays.stream(
            ("localhost,127.0.0.0/8,::1," + variable("NO_PROXY"))
                .toLowerCase(Locale.ROOT)
                .split(",", -1))
        .map(
            entry ->
                entry
                    .strip()
                    .replaceFirst("^([^:]*|\\[.*]):" + port + "$", "$1")
                    .replaceAll("[\\[\\]]", ""))
        .filter(entry -> !entry.isEmpty())
        .anyMatch(
            entry ->
                entry.equals("*")
                    || (literal
                        ? new IPAddressString(entry).prefixContains(new IPAddressString(host))
                        : inDomain(host, entry)));
  }

  private static boolean inDomain(String host, String entry) {
    return host.equals(entry) || host.endsWith("." + entry.replaceFirst("^\\*?\\.", ""));
  }

  private String variable(String name) {
    String upper = environment.getOrDefault(name, "");
    return upper.isEmpty() ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "") : upper;
  }
}
