package dev.nameplate.inventory.openstack;

import static dev.nameplate.cloudconfig.CloudConfigCode.LOGIN_COMPUTE;
import static dev.nameplate.cloudconfig.CloudConfigCode.LOGIN_CREDENTIALS;
import static dev.nameplate.cloudconfig.CloudConfigCode.LOGIN_ENDPOINT;
import static dev.nameplate.cloudconfig.CloudConfigCode.LOGIN_PROJECT;
import static dev.nameplate.cloudconfig.CloudConfigCode.LOGIN_REGION;
import static dev.nameplate.cloudconfig.CloudConfigCode.LOGIN_TLS;
import static dev.nameplate.cloudconfig.CloudConfigCode.LOGIN_UNREACHABLE;
import static java.util.stream.Collectors.joining;

import dev.nameplate.cloudconfig.CloudConfigCode;
import dev.nameplate.cloudconfig.Credentials;
import dev.nameplate.cloudconfig.Credentials.Method;
import dev.nameplate.cloudconfig.EffectiveConfig;
import dev.nameplate.cloudconfig.Setting;
import dev.nameplate.cloudconfig.gcfg.Section;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.inventory.CloudError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Logs in as the cloud controller would, a step at a time, to say which step fails. */
public final class LoginCheck {
  /**
   * @param passed the steps that worked, in words
   * @param failures at most one for the login, or one for each region
   */
  public record Result(List<String> passed, List<Finding> failures) {}

  private final Keystone keystone;
  private final Credentials credentials;
  private final Function<String, String> place;
  private final List<String> passed = new ArrayList<>();
  private final List<Finding> failures = new ArrayList<>();

  private LoginCheck(Keystone keystone, Function<String, String> place) {
    this.keystone = keystone;
    this.credentials = keystone.credentials();
    this.place = place;
  }

  /** Fails as bad input if the section gives nothing to try. */
  public static Result run(
      EffectiveConfig config, Section global, Map<String, String> environment) {
    Map<String, Setting> settings = config.conf().section(global);
    LoginCheck check =
        new LoginCheck(
            Connection.open(config, global, environment),
            key ->
                Optional.ofNullable(settings.get(key))
                    .map(Setting::origin)
                    .orElse(config.source().name()));
    if (check.logIn()) {
      List<String> regions = config.regions(global);
      (regions.isEmpty() ? List.of("") : regions).forEach(check::reachCompute);
    }
    return new Result(List.copyOf(check.passed), List.copyOf(check.failures));
  }

  /** The password goes first alone, so that a wrong one costs one attempt towards a lock-out. */
  private boolean logIn() {
    String unscoped = null;
    try {
      if (credentials.method() == Method.PASSWORD) {
        unscoped = keystone.logInUnscoped();
      }
      keystone.logIn();
      passed.add("logged in to the project " + keystone.project());
      return true;
    } catch (CloudError error) {
      boolean refused = error.status() == 401 || error.status() == 403;
      // Keystone answers 404 for an application credential or a token that it does not know.
      if (unscoped != null && (refused || error.status() == 404)) {
        wrongProject(unscoped);
      } else if (refused || (error.status() == 404 && keystone.isThere())) {
        wrongCredentials();
      } else if (!transport(error, "auth-url")) {
        fail(
            LOGIN_ENDPOINT,
            "auth-url",
            error.getMessage(),
            "set auth-url to Keystone's own address, which usually ends in /v3");
      }
      return false;
    }
  }

  private void wrongCredentials() {
    switch (credentials.method()) {
      case PASSWORD ->
          fail(
              LOGIN_CREDENTIALS,
              "password",
              "Keystone refused the password of the user " + credentials.user(),
              "check the password, the user and the user's domain, and that the account is not"
                  + " locked or expired");
      case TOKEN ->
          fail(
              LOGIN_CREDENTIALS,
              "token",
              "Keystone refused the token for this project",
              "use an application credential, since a token runs out within hours");
      case APPLICATION_CREDENTIAL, NONE ->
          fail(
              LOGIN_CREDENTIALS,
              "application-credential-secret",
              "Keystone refused the application credential",
              "check its ID and secret, and that it has not expired or been deleted");
    }
  }

  private void wrongProject(String unscopedToken) {
    if (credentials.has("trust-id")) {
      fail(
          LOGIN_PROJECT,
          "trust-id",
          "Keystone accepted the user, and refused the trust",
          "check trust-id, and that this user is its trustee");
      return;
    }
    List<String> projects;
    try {
      projects = keystone.projects(unscopedToken);
    } catch (CloudError onlyAHint) {
      projects = List.of();
    }
    fail(
        LOGIN_PROJECT,
        credentials.has("tenant-id") ? "tenant-id" : "tenant-name",
        "Keystone accepted the user, and refused the project " + credentials.project(),
        "check the project and its domain, and that the user has a role in it"
            + (projects.isEmpty()
                ? ""
                : "; the user's projects include "
                    + projects.stream().limit(10).collect(joining(", "))));
  }

  private void reachCompute(String region) {
    Keystone.Endpoint endpoint;
    try {
      endpoint = keystone.computeEndpoint(region);
    } catch (CloudError error) {
      fail(
          LOGIN_REGION,
          "region",
          error.getMessage(),
          "set region, in the catalog's own case, and os-endpoint-type to what the catalog has");
      return;
    }
    try {
      new Nova(keystone, endpoint).probe();
      passed.add(
          "listed servers in the region "
              + endpoint.region()
              + ", at "
              + Setting.withoutUserInfo(endpoint.url()));
    } catch (CloudError error) {
      if (!transport(error, "os-endpoint-type")) {
        fail(
            LOGIN_COMPUTE,
            "region",
            error.getMessage(),
            "give the user the reader or member role in the project, and check the catalog's"
                + " compute endpoint");
      }
    }
  }

  /** Whether the error came before any verdict of the service. */
  private boolean transport(CloudError error, String key) {
    if (error.kind() == CloudError.Kind.TLS) {
      fail(
          LOGIN_TLS,
          credentials.has("ca-file") ? "ca-file" : key,
          error.getMessage(),
          "set ca-file to the CA bundle that signed the server's certificate, and use a name that"
              + " the certificate has");
      return true;
    }
    if (error.isPassing() || error.kind() == CloudError.Kind.TIMED_OUT) {
      fail(
          LOGIN_UNREACHABLE,
          key,
          error.getMessage(),
          "check " + key + ", HTTPS_PROXY and NO_PROXY, and that the service is up");
      return true;
    }
    return false;
  }

  private void fail(CloudConfigCode code, String key, String cause, String remedy) {
    failures.add(code.at(place.apply(key), Severity.ERROR, cause, remedy));
  }
}
