package dev.nameplate.cloudconfig;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of one Global section, read by the rules of gophercloud, which logs in with them. */
public final class Credentials {
  /** How Keystone is asked. Where several are given, the first of these is taken. */
  public enum Method {
    TOKEN,
    PASSWORD,
    APPLICATION_CREDENTIAL,
    NONE
  }

  /** A user, project or domain. Keystone takes the ID if there is one. */
  public record Reference(String id, String name) {
    public boolean isEmpty() {
      return id.isEmpty() && name.isEmpty();
    }

    boolean isBoth() {
      return !id.isEmpty() && !name.isEmpty();
    }

    @Override
    public String toString() {
      return id.isEmpty() ? name : id;
    }
  }

  /** A reason why no login can work. Its text names keys in braces. */
  public record Problem(String cause, String remedy) {
    private static final Pattern KEY = Pattern.compile("\\{([a-z-]+)}");

    /** With each key under the name that the user knows it by. */
    public Problem naming(UnaryOperator<String> name) {
      UnaryOperator<String> named =
          text ->
              KEY.matcher(text)
                  .replaceAll(key -> Matcher.quoteReplacement(name.apply(key.group(1))));
      return new Problem(named.apply(cause), named.apply(remedy));
    }
  }

  private final Map<String, String> values;

  public Credentials(Map<String, String> values) {
    this.values = Map.copyOf(values);
  }

  /** Empty for a key that is not set. */
  public String get(String key) {
    return values.getOrDefault(key, "");
  }

  public boolean has(String key) {
    return !get(key).isEmpty();
  }

  /** {@code cloud} makes the login read clouds.yaml even without {@code use-clouds}. */
  public boolean needsCloudsYaml() {
    return get("use-clouds").equals("true") || has("cloud");
  }

  public Method method() {
    if (has("token")) {
      return Method.TOKEN;
    }
    if (!password().isEmpty()) {
      return Method.PASSWORD;
    }
    return hasApplicationCredential() ? Method.APPLICATION_CREDENTIAL : Method.NONE;
  }

  public String password() {
    return get(has("trust-id") && has("trustee-password") ? "trustee-password" : "password");
  }

  public Reference user() {
    return new Reference(
        get(has("trust-id") && has("trustee-id") ? "trustee-id" : "user-id"), get("username"));
  }

  public Reference project() {
    return new Reference(get("tenant-id"), get("tenant-name"));
  }

  public Reference userDomain() {
    return domain("user-");
  }

  public Reference projectDomain() {
    return domain("tenant-");
  }

  public boolean usesIdentityV2() {
    return get("auth-url").contains("v2.0") && !get("auth-url").contains("v3");
  }

  public List<Problem> problems() {
    List<Problem> problems = new ArrayList<>();
    if (!has("auth-url")) {
      problems.add(missing("{auth-url}"));
    } else if (!isHttpUrl(get("auth-url"))) {
      problems.add(
          new Problem(
              "{auth-url} is not an http or https URL",
              "give Keystone's address, such as https://keystone.example:5000/v3"));
    }
    switch (method()) {
      case PASSWORD -> passwordProblems(problems);
      case TOKEN -> scopeProblems(problems);
      case APPLICATION_CREDENTIAL -> applicationCredentialProblems(problems);
      case NONE -> {
        problems.add(missing("{password} or {application-credential-secret}"));
        userProblems(problems);
        scopeProblems(problems);
      }
    }
    if (has("cert-file") != has("key-file")) {
      problems.add(
          new Problem("only one of {cert-file} and {key-file} is set", "set both or neither"));
    }
    return problems;
  }

  private void passwordProblems(List<Problem> problems) {
    if (hasApplicationCredential()) {
      problems.add(
          new Problem(
              "{password} is set beside an application credential, so the password is sent, and"
                  + " with no project",
              "keep only one of them"));
      return;
    }
    userProblems(problems);
    scopeProblems(problems);
  }

  private void applicationCredentialProblems(List<Problem> problems) {
    if (!has("application-credential-secret")) {
      problems.add(missing("{application-credential-secret}"));
    }
    if (has("application-credential-id")) {
      return;
    }
    if (!has("application-credential-name")) {
      problems.add(missing("{application-credential-id}"));
    } else if (user().isEmpty()) {
      problems.add(missing("{username} or {user-id}, which {application-credential-name} needs,"));
    } else if (user().id().isEmpty() && userDomain().isEmpty()) {
      problems.add(missingUserDomain());
    }
  }

  private void userProblems(List<Problem> problems) {
    if (user().isEmpty()) {
      problems.add(missing("{username} or {user-id}"));
    } else if (user().isBoth()) {
      problems.add(new Problem("both {username} and {user-id} are set", "keep one of them"));
    } else if (!user().id().isEmpty() && !userDomain().isEmpty()) {
      problems.add(
          new Problem(
              "{user-id} is set beside a domain for the user",
              "remove it; a project's domain goes in {tenant-domain-name}"));
    } else if (userDomain().isBoth()) {
      problems.add(
          new Problem(
              "the user's domain is given both by ID and by name",
              "keep one of {user-domain-id}, {user-domain-name}, {domain-id} and {domain-name}"));
    } else if (user().id().isEmpty() && userDomain().isEmpty() && !usesIdentityV2()) {
      boolean waitsForProject = (has("domain-id") || has("domain-name")) && !has("trust-id");
      if (!waitsForProject) {
        problems.add(missingUserDomain());
      }
    }
  }

  private void scopeProblems(List<Problem> problems) {
    if (has("trust-id")) {
      return;
    }
    if (project().isEmpty()) {
      problems.add(missing("{tenant-id} or {tenant-name}"));
    } else if (project().id().isEmpty() && projectDomain().isEmpty() && !usesIdentityV2()) {
      problems.add(
          missing("{tenant-domain-name} or {tenant-domain-id}, which {tenant-name} needs,"));
    }
  }

  private boolean hasApplicationCredential() {
    return has("application-credential-id")
        || has("application-credential-name")
        || has("application-credential-secret");
  }

  /** {@code domain-*} fills in the user's and the project's, but only beside a project. */
  private Reference domain(String prefix) {
    boolean shared = !project().isEmpty() || hasApplicationCredential();
    UnaryOperator<String> value =
        key -> has(prefix + key) || !shared ? get(prefix + key) : get(key);
    return new Reference(value.apply("domain-id"), value.apply("domain-name"));
  }

  private static Problem missingUserDomain() {
    return new Problem(
        "{user-domain-name} or {user-domain-id}, which {username} needs, is missing",
        "set it; no domain is assumed, and most clouds call theirs Default");
  }

  private static Problem missing(String what) {
    return new Problem(what + " is missing", "set it");
  }

  private static boolean isHttpUrl(String text) {
    try {
      URI url = new URI(text);
      return url.getAuthority() != null
          && ("http".equalsIgnoreCase(url.getScheme())
              || "https".equalsIgnoreCase(url.getScheme()));
    } catch (URISyntaxException notUrl) {
      return false;
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Credentials credentials && values.equals(credentials.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return "Credentials";
  }
}
