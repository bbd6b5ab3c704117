package dev.nameplate.cloudconfig.source;

import static java.util.Objects.requireNonNull;

import dev.nameplate.cloudconfig.Draft;
import dev.nameplate.cloudconfig.ValueType;
import dev.nameplate.process.Failure;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The settings of the OpenStack clients, which clouds.yaml spells {@code auth_url} and the
 * environment {@code OS_AUTH_URL}, turned into a Global section.
 */
public final class ClientSettings {
  /** Each Global key, with the clients' names for it, the winning one first. */
  private static final Map<String, List<String>> NAMES =
      Map.ofEntries(
          key("auth-url", "auth_url"),
          key("username", "username"),
          key("user-id", "user_id"),
          key("password", "password"),
          key("token", "token", "auth_token"),
          key("trust-id", "trust_id"),
          key("tenant-id", "project_id", "tenant_id"),
          key("tenant-name", "project_name", "tenant_name"),
          key("domain-id", "domain_id"),
          key("domain-name", "domain_name"),
          key("tenant-domain-id", "project_domain_id"),
          key("tenant-domain-name", "project_domain_name"),
          key("user-domain-id", "user_domain_id"),
          key("user-domain-name", "user_domain_name"),
          key("application-credential-id", "application_credential_id"),
          key("application-credential-name", "application_credential_name"),
          key("application-credential-secret", "application_credential_secret"),
          key("region", "region_name"),
          key("os-endpoint-type", "interface", "endpoint_type"),
          key("ca-file", "cacert"),
          key("cert-file", "cert"),
          key("key-file", "key"));

  /** Starts the cause that stands in for a value. No value of a cloud.conf can hold a NUL. */
  private static final String DOUBTED = "\0doubted:";

  private static final Set<String> AUTH_TYPES =
      Set.of("", "password", "token", "applicationcredential");

  private final Map<String, String> global = new HashMap<>();

  private ClientSettings() {}

  /** From {@code OS_*} variables. */
  public static Draft fromVariables(Map<String, String> variables) {
    return fromVariables(variables, Map.of());
  }

  /**
   * @param doubts why a variable that is set has no value that can be told; it matters only if the
   *     login turns out to use that variable
   */
  static Draft fromVariables(Map<String, String> variables, Map<String, String> doubts) {
    UnaryOperator<String> variable = name -> "OS_" + name.toUpperCase(Locale.ROOT);
    Map<String, String> values = new HashMap<>(variables);
    doubts.forEach((name, cause) -> values.put(name, DOUBTED + cause));
    return draft(name -> values.getOrDefault(variable.apply(name), ""), variable);
  }

  /**
   * @param setting a value by its clouds.yaml name, or empty
   * @param spelling what the source calls that name
   */
  static Draft draft(UnaryOperator<String> setting, UnaryOperator<String> spelling) {
    ClientSettings settings = new ClientSettings();
    NAMES.forEach(
        (key, names) ->
            names.stream()
                .map(setting)
                .filter(value -> !value.isEmpty())
                .findFirst()
                .ifPresent(value -> settings.global.put(key, value)));
    String authType = plainAuthType(setting.apply("auth_type"));
    if (!canLogInWith(authType)) {
      throw Failure.badInput(
          "the cloud controller cannot log in with this "
              + spelling.apply("auth_type")
              + "; create an application credential, and render from that");
    }
    settings.keepOneMethod(authType);
    settings.keepOneUser(setting.apply("default_domain"));
    settings.global.computeIfPresent(
        "os-endpoint-type", (key, type) -> type.replaceFirst("URL$", ""));
    Draft draft =
        new Draft(key -> NAMES.containsKey(key) ? spelling.apply(names(key).get(0)) : key);
    settings.global.forEach(
        (key, value) -> {
          if (value.startsWith(DOUBTED)) {
            draft.unresolved(key, value.substring(DOUBTED.length()));
          } else {
            draft.set(key, value);
          }
        });
    if (ValueType.truth(setting.apply("insecure")).orElse(false)
        || !ValueType.truth(setting.apply("verify")).orElse(true)) {
      draft.set("tls-insecure", "true");
      draft.note(
          "certificate checks are off in the source, so tls-insecure is set; a CA bundle in "
              + spelling.apply("cacert")
              + " is safer");
    }
    return draft;
  }

  /** The Global keys that a client setting can fill. */
  public static Set<String> keys() {
    return NAMES.keySet();
  }

  /** The clients' names for one of {@link #keys}. Gophercloud knows only the first. */
  public static List<String> names(String key) {
    return requireNonNull(NAMES.get(key));
  }

  public static boolean canLogInWith(String authType) {
    return AUTH_TYPES.contains(plainAuthType(authType));
  }

  private static String plainAuthType(String authType) {
    return authType.strip().replaceFirst("^v[23]", "").replace("_", "");
  }

  /** A shell often holds the leftovers of another login, which gophercloud would trip over. */
  private void keepOneMethod(String authType) {
    boolean applicationCredential =
        authType.isEmpty()
            ? global.containsKey("application-credential-secret")
            : authType.equals("applicationcredential");
    if (applicationCredential) {
      drop("password", "token", "trust-id", "tenant-");
      if (global.containsKey("application-credential-id")) {
        drop("application-credential-name", "user", "domain-");
      }
    } else if (authType.equals("token")) {
      drop("password", "application-credential-", "user");
    } else if (global.containsKey("password") || !authType.isEmpty()) {
      drop("token", "application-credential-");
    }
  }

  /** The Python clients take a user or domain by both ID and name; gophercloud refuses that. */
  private void keepOneUser(String defaultDomain) {
    if (global.containsKey("user-id")) {
      drop("username", "user-domain-");
    }
    boolean conflict =
        global.containsKey("user-id") || has("user-domain-") || global.containsKey("trust-id");
    if (conflict || global.containsKey("domain-id")) {
      keepId("domain-");
    }
    if (conflict) {
      for (String shared : List.of("domain-id", "domain-name")) {
        spread(shared, Objects.requireNonNullElse(global.remove(shared), ""));
      }
    }
    if (!has("domain-")) {
      spread("domain-id", defaultDomain);
    }
    keepId("user-domain-");
  }

  /** Gives a domain to the user and the project that need one and have none. */
  private void spread(String key, String domain) {
    if (!domain.isEmpty() && global.containsKey("username") && !has("user-domain-")) {
      global.put("user-" + key, domain);
    }
    if (!domain.isEmpty() && global.containsKey("tenant-name") && !has("tenant-domain-")) {
      global.put("tenant-" + key, domain);
    }
  }

  private void keepId(String prefix) {
    if (global.containsKey(prefix + "id")) {
      global.remove(prefix + "name");
    }
  }

  private boolean has(String prefix) {
    return global.keySet().stream().anyMatch(key -> key.startsWith(prefix));
  }

  private void drop(String... prefixes) {
    global.keySet().removeIf(key -> Arrays.stream(prefixes).anyMatch(key::startsWith));
  }

  private static Map.Entry<String, List<String>> key(String key, String... names) {
    return Map.entry(key, List.of(names));
  }
}
