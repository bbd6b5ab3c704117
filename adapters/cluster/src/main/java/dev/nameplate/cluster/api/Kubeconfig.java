package dev.nameplate.cluster.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nameplate.process.Failure;
import dev.nameplate.process.HostTrust;
import dev.nameplate.process.Version;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.internal.CertUtils;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a cluster as kubectl does. */
public final class Kubeconfig {
  private Kubeconfig() {}

  /**
   * Sends nothing yet.
   *
   * @param file kubectl's {@code --kubeconfig}
   * @param context kubectl's {@code --context}
   * @throws Failure if no usable context is found
   */
  public static ApiServer open(
      @Nullable Path file, @Nullable String context, Map<String, String> environment) {
    List<Path> files = file == null ? defaultFiles(environment) : List.of(file);
    Config config;
    if (files.isEmpty() && context == null && environment.containsKey("KUBERNETES_SERVICE_HOST")) {
      config = Config.autoConfigure(null);
    } else {
      config = merge(files, context);
      useProxyVariables(config, environment);
    }
    if (config.getCaCertFile() == null
        && config.getCaCertData() == null
        && !config.isTrustCerts()) {
      HostTrust.bundle(environment).ifPresent(bundle -> config.setCaCertFile(bundle.toString()));
    }
    config.setRequestRetryBackoffLimit(0);
    config.setUserAgent("nameplate/" + Version.CURRENT);
    try {
      takeKeyTypeFromCertificate(config);
      return new ApiServer(config);
    } catch (KubernetesClientException
        | IllegalArgumentException
        | IOException
        | CertificateException unusable) {
      throw Failure.badInput(
          "the kubeconfig cannot be used: "
              // A proxy's URL can hold a password.
              + Failure.reason(unusable).replaceAll("\\S+@", "")
              + "; check it with 'kubectl config view'");
    }
  }

  /** fabric8 goes by the key's PEM header, which in PKCS #8 names no type. */
  private static void takeKeyTypeFromCertificate(Config config)
      throws IOException, CertificateException {
    String data = config.getClientCertData();
    String file = config.getClientCertFile();
    if (!requireNonNullElse(data, requireNonNullElse(file, "")).isEmpty()) {
      InputStream pem = CertUtils.getInputStreamFromDataOrFile(data, file);
      config.setClientKeyAlgo(
          CertificateFactory.getInstance("X.509")
              .generateCertificate(pem)
              .getPublicKey()
              .getAlgorithm());
    }
  }

  /** As in kubectl, a server without a scheme speaks TLS if there is a setting for it. */
  private static void addScheme(Cluster cluster) {
    String server = requireNonNullElse(cluster.getServer(), "");
    if (!server.isEmpty()
        && !server.contains("://")
        && (cluster.getCertificateAuthority() != null
            || cluster.getCertificateAuthorityData() != null
            || Boolean.TRUE.equals(cluster.getInsecureSkipTlsVerify()))) {
      cluster.setServer("https://" + server);
    }
  }

  /** kubectl skips the entries of KUBECONFIG that do not exist. */
  private static List<Path> defaultFiles(Map<String, String> environment) {
    String list = environment.getOrDefault("KUBECONFIG", "");
    Stream<Path> files =
        list.isEmpty()
            ? Stream.of("HOME", "USERPROFILE")
                .filter(environment::containsKey)
                .limit(1)
                .map(home -> Path.of(requireNonNull(environment.get(home)), ".kube", "config"))
            : Arrays.stream(list.split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty())
                .map(Path::of);
    return files.filter(Files::exists).toList();
  }

  private static Config merge(List<Path> files, @Nullable String context) {
    if (files.isEmpty()) {
      throw Failure.badInput("no kubeconfig was found; give --kubeconfig, or set KUBECONFIG");
    }
    Map<Path, io.fabric8.kubernetes.api.model.Config> parsed = new LinkedHashMap<>();
    files.forEach(file -> parse(file).ifPresent(content -> parsed.put(file, content)));
    clustersIn(parsed.values())
        .map(NamedCluster::getCluster)
        .filter(Objects::nonNull)
        .forEach(Kubeconfig::addScheme);
    Config config = Config.empty();
    config.setMasterUrl("");
    // fabric8 would run a credential plugin through a shell, and read its stderr as the answer.
    config.setOauthTokenProvider(() -> "");
    KubeConfigUtils.merge(
        config, context, parsed.values().toArray(io.fabric8.kubernetes.api.model.Config[]::new));
    config.setOauthTokenProvider(null);

    NamedContext chosen = config.getCurrentContext();
    // fabric8 answers an unknown context with the current one, which is another cluster.
    if (chosen == null || (context != null && !context.equals(chosen.getName()))) {
      throw Failure.badInput(
          (context == null
                  ? "the kubeconfig has no current context"
                  : "the kubeconfig has no context '" + context + "'")
              + "; give --context with one from 'kubectl config get-contexts'");
    }
    if (requireNonNullElse(config.getMasterUrl(), "").isEmpty()) {
      throw Failure.badInput(
          "the context '"
              + chosen.getName()
              + "' names no server; check it with 'kubectl config view'");
    }
    for (var entry : parsed.entrySet()) {
      for (NamedAuthInfo user :
          requireNonNullElse(entry.getValue().getUsers(), List.<NamedAuthInfo>of())) {
        if (user.getUser() != null
            && Objects.equals(user.getName(), chosen.getContext().getUser())) {
          logIn(
              config,
              user.getUser(),
              entry.getKey().toAbsolutePath(),
              clusterOf(chosen, parsed.values()));
          return config;
        }
      }
    }
    return config;
  }

  private static Cluster clusterOf(
      NamedContext context, Collection<io.fabric8.kubernetes.api.model.Config> files) {
    return clustersIn(files)
        .filter(named -> Objects.equals(named.getName(), context.getContext().getCluster()))
        .map(NamedCluster::getCluster)
        .findFirst()
        .orElseThrow();
  }

  private static Stream<NamedCluster> clustersIn(
      Collection<io.fabric8.kubernetes.api.model.Config> files) {
    return files.stream()
        .flatMap(file -> requireNonNullElse(file.getClusters(), List.<NamedCluster>of()).stream());
  }

  private static void logIn(Config config, AuthInfo user, Path kubeconfig, Cluster cluster) {
    if (user.getTokenFile() != null) {
      Path tokenFile = kubeconfig.resolveSibling(user.getTokenFile());
      config.setOauthTokenProvider(() -> sendable(token(tokenFile)));
    } else if (user.getToken() != null) {
      config.setAutoOAuthToken(sendable(user.getToken()));
    } else if (user.getExec() != null) {
      new CredentialPlugin(user.getExec(), kubeconfig, cluster).logIn(config);
    }
    // fabric8 reads none of these, and would act with the login's own, wider rights.
    if (user.getAs() != null) {
      config.setImpersonateUsername(user.getAs());
      config.setImpersonateGroups(
          requireNonNullElse(user.getAsGroups(), List.<String>of()).toArray(String[]::new));
      config.setImpersonateExtras(requireNonNullElse(user.getAsUserExtra(), Map.of()));
    }
  }

  /** The HTTP library's refusal of a header would quote it. */
  static String sendable(String token) {
    if (!token.strip().matches("[ -~]*")) {
      throw Failure.badInput(
          "the login's token holds a line break or another character that no token has; copy it"
              + " again");
    }
    return token.strip();
  }

  /** As kubectl does, unless the cluster has a proxy-url of its own. */
  private static void useProxyVariables(Config config, Map<String, String> environment) {
    UnaryOperator<String> variable =
        name ->
            Stream.of(name, name.toLowerCase(Locale.ROOT))
                .map(spelling -> environment.getOrDefault(spelling, ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    String proxy =
        variable.apply(config.getMasterUrl().startsWith("http:") ? "HTTP_PROXY" : "HTTPS_PROXY");
    List<String> direct =
        Stream.of((variable.apply("NO_PROXY") + ",localhost,127.0.0.0/8,::1").split(",", -1))
            .map(String::strip)
            .toList();
    if (proxy.isEmpty()
        || direct.contains("*")
        || config.getHttpsProxy() != null
        || config.getHttpProxy() != null) {
      return;
    }
    String url = proxy.contains("://") ? proxy : "http://" + proxy;
    config.setHttpsProxy(url);
    config.setHttpProxy(url);
    // fabric8 refuses the whole list over one entry with any other character.
    config.setNoProxy(
        direct.stream()
            .map(entry -> entry.replaceFirst("^\\*", ""))
            .filter(entry -> entry.matches("[-.:/0-9A-Za-z]+"))
            .toArray(String[]::new));
  }

  private static String token(Path file) {
    try {
      return Files.readString(file).strip();
    } catch (IOException error) {
      throw Failure.badInput(
          file + ": " + Failure.reason(error) + "; it is the kubeconfig's tokenFile", error);
    }
  }

  private static Optional<io.fabric8.kubernetes.api.model.Config> parse(Path file) {
    try {
      return Files.size(file) == 0
          ? Optional.empty()
          : Optional.of(KubeConfigUtils.parseConfig(file.toFile()));
    } catch (IOException error) {
      throw Failure.badInput(
          file + ": " + Failure.reason(error) + "; give a kubeconfig that can be read", error);
    } catch (RuntimeException garbled) {
      // The parser's message quotes the file, which holds credentials.
      throw Failure.badInput(
          file + " cannot be read as a kubeconfig; check it with 'kubectl config view'");
    }
  }
}
