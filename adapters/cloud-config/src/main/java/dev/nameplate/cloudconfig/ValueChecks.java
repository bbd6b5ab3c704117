package dev.nameplate.cloudconfig;

import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_CREDENTIALS;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_SECTION_IGNORED;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_TLS_INSECURE;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_VALUE_INVALID;

import dev.nameplate.cloudconfig.gcfg.Section;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What the cloud controller makes of values that gcfg has accepted. */
final class ValueChecks {
  private static final Pattern SEARCH_ORDER =
      Pattern.compile(
          "\\s*(configDrive|metadataService)\\s*(,\\s*(configDrive|metadataService)\\s*)?");

  private ValueChecks() {}

  static List<Finding> values(CloudConf conf) {
    return conf.sections().values().stream()
        .flatMap(settings -> settings.values().stream())
        .filter(setting -> !setting.value().isEmpty())
        .flatMap(setting -> value(setting).stream())
        .toList();
  }

  /** The login of each Global section that is not in {@code skipped}. */
  static List<Finding> logins(String file, CloudConf conf, Predicate<Section> skipped) {
    List<Finding> findings = new ArrayList<>();
    List<Section> globals = conf.globalsOrPlain();
    if (!globals.contains(Section.GLOBAL)) {
      findings.add(
          CONFIG_SECTION_IGNORED.at(
              file,
              Severity.WARNING,
              "only the Cinder CSI driver reads [Global \"name\"], and the cloud controller finds"
                  + " no credentials",
              "add a plain [Global] section, if the cloud controller reads this file"));
    }
    for (Section global : globals) {
      if (!skipped.test(global)) {
        conf.credentials(global).problems().stream()
            .map(problem -> problem.naming(key -> key))
            .map(
                problem ->
                    CONFIG_CREDENTIALS.at(
                        file,
                        Severity.ERROR,
                        "[" + global + "] cannot log in: " + problem.cause(),
                        problem.remedy()))
            .forEach(findings::add);
      }
    }
    return findings;
  }

  private static Optional<Finding> value(Setting setting) {
    String value = setting.value();
    return switch (setting.key().name()) {
      case "tls-insecure" ->
          value.equals("true")
              ? Optional.of(
                  CONFIG_TLS_INSECURE.at(
                      setting.origin(),
                      Severity.WARNING,
                      "tls-insecure sends the credentials to any server that answers",
                      "remove it, and set ca-file to the cloud's CA bundle"))
              : invalidUnless(
                  !ValueType.truth(value).orElse(true),
                  setting,
                  Severity.WARNING,
                  "has no effect unless it is exactly true",
                  "remove it, and set ca-file to the cloud's CA bundle");
      case "search-order" ->
          invalidUnless(
              SEARCH_ORDER.matcher(value).matches(),
              setting,
              Severity.ERROR,
              "stops the cloud controller",
              "write configDrive, metadataService or both with a comma, in this case");
      case "os-endpoint-type" ->
          invalidUnless(
              Set.of("public", "internal", "admin").contains(value),
              setting,
              Severity.ERROR,
              "matches no endpoint",
              "write public, internal or admin");
      case "auth-url" ->
          invalidUnless(
              !new Credentials(Map.of("auth-url", value)).usesIdentityV2(),
              setting,
              Severity.WARNING,
              "names Identity v2.0, which OpenStack removed in 2018",
              "end it in /v3, and set domain-name");
      default -> Optional.empty();
    };
  }

  private static Optional<Finding> invalidUnless(
      boolean valid, Setting setting, Severity severity, String cause, String remedy) {
    return valid
        ? Optional.empty()
        : Optional.of(
            CONFIG_VALUE_INVALID.at(
                setting.origin(), severity, "this " + setting.key().name() + " " + cause, remedy));
  }
}
