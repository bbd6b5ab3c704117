package dev.nameplate.cloudconfig;

import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_CLOUDS_IGNORED;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_CLOUDS_OVERRIDES;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_REGIONS;
import static java.util.Objects.requireNonNull;

import dev.nameplate.cloudconfig.gcfg.Section;
import dev.nameplate.cloudconfig.source.ClientSettings;
import dev.nameplate.cloudconfig.source.CloudEntry;
import dev.nameplate.cloudconfig.source.CloudEntry.Value;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the cloud controller takes from a clouds.yaml entry into a Global section, and leaves. */
final class CloudsFill {
  private static final List<String> OPTIONS =
      List.of("region", "os-endpoint-type", "ca-file", "cert-file", "key-file");

  /** With {@code cloud} set, the login reads these from the entry alone. */
  private static final List<String> LOGIN =
      Keys.all().stream()
          .map(Key::name)
          .filter(
              key ->
                  ClientSettings.keys().contains(key)
                      && !OPTIONS.contains(key)
                      && !key.equals("auth-url"))
          .toList();

  private final CloudEntry entry;
  private final Map<String, Setting> settings;
  private final List<Finding> findings = new ArrayList<>();
  private final boolean named;

  CloudsFill(CloudEntry entry, Map<String, Setting> inline) {
    this.entry = entry;
    this.settings = new LinkedHashMap<>(inline);
    this.named = isSet("cloud");
    if (text("use-clouds").equals("true")) {
      fillEmptyKeys();
      reportIgnoredOptions();
      reportRegions();
    }
    if (named && entry.hasAuth()) {
      replaceLogin();
    }
  }

  Map<String, Setting> settings() {
    return settings;
  }

  List<Finding> findings() {
    return findings;
  }

  private void fillEmptyKeys() {
    for (Key key : Keys.all()) {
      String name = key.name();
      if (ClientSettings.keys().contains(name) && !isSet(name)) {
        Optional<Value> value = name.equals("trust-id") && !named ? Optional.empty() : read(name);
        value.ifPresentOrElse(found -> put(name, found), () -> reportOtherSpelling(name));
      }
    }
  }

  private void replaceLogin() {
    for (String key : LOGIN) {
      Optional<Value> value = read(key);
      Setting inline = settings.get(key);
      if (key.equals("trust-id") && isSet(key)) {
        continue;
      }
      if (inline != null
          && isSet(key)
          && !value.map(Value::text).orElse("").equals(inline.value())) {
        findings.add(
            CONFIG_CLOUDS_OVERRIDES.at(
                inline.origin(),
                Severity.WARNING,
                key + " is ignored, since with cloud set the login comes from clouds.yaml alone",
                "move it to the auth block of the cloud '" + entry.name() + "', or remove cloud"));
      }
      value.ifPresentOrElse(found -> put(key, found), () -> settings.remove(key));
    }
    for (String owner : List.of("user-", "tenant-")) {
      if (Stream.of(owner + "domain-id", owner + "domain-name", "domain-id", "domain-name")
          .noneMatch(this::isSet)) {
        entry.auth("default_domain").ifPresent(domain -> put(owner + "domain-id", domain));
      }
    }
  }

  private Optional<Value> read(String key) {
    if (key.equals("os-endpoint-type")) {
      return entry.option("endpoint_type").or(() -> entry.option("interface"));
    }
    String name = ClientSettings.names(key).get(0);
    return OPTIONS.contains(key) ? entry.option(name) : entry.auth(name);
  }

  /** The Python clients take more spellings, so the file works on a laptop. */
  private void reportOtherSpelling(String key) {
    List<String> names = ClientSettings.names(key);
    String remedy =
        key.equals("trust-id")
            ? "set trust-id in cloud.conf"
            : "write "
                + names.get(0)
                + (OPTIONS.contains(key) ? " beside" : " within")
                + " the auth block";
    for (String name : names) {
      entry
          .anywhere(name)
          .ifPresent(value -> ignored(value, name + " as it is written here", remedy));
    }
  }

  private void reportIgnoredOptions() {
    if (!text("tls-insecure").equals("true")) {
      String remedy = "set ca-file in cloud.conf, or cacert here, to the cloud's CA bundle";
      entry
          .option("verify")
          .filter(value -> !ValueType.truth(value.text()).orElse(false))
          .ifPresent(value -> ignored(value, "verify", remedy));
      entry
          .option("insecure")
          .filter(value -> ValueType.truth(value.text()).orElse(false))
          .ifPresent(value -> ignored(value, "insecure", remedy));
    }
    if (!named) {
      entry
          .auth("default_domain")
          .ifPresent(
              value ->
                  ignored(value, "default_domain", "write user_domain_id and project_domain_id"));
    }
    entry
        .option("auth_type")
        .filter(value -> !ClientSettings.canLogInWith(value.text()))
        .ifPresent(
            value ->
                ignored(value, "this auth_type", "use a password or an application credential"));
    entry
        .option("compute_endpoint_override")
        .ifPresent(
            value ->
                ignored(
                    value,
                    "compute_endpoint_override",
                    "make the catalog's endpoint reachable, or choose another with"
                        + " os-endpoint-type"));
  }

  private void reportRegions() {
    String region = text("region");
    List<String> others =
        entry.declaredRegions().stream().filter(other -> !other.equals(region)).toList();
    if (others.size() > (region.isEmpty() ? 1 : 0)) {
      Setting place = settings.getOrDefault("region", settings.get("use-clouds"));
      findings.add(
          CONFIG_REGIONS
              .at(
                  requireNonNull(place).origin(),
                  Severity.WARNING,
                  "the cloud controller serves only "
                      + (region.isEmpty() ? "the catalog's first region" : "the region " + region)
                      + ", and clouds.yaml also declares "
                      + String.join(", ", others),
                  "keep the cluster in one region; or run a cloud controller for each, with"
                      + " OS_CCM_REGIONAL=true and providerIDs that name the region")
              .withConsequence(
                  "it takes a Node in another region for gone, and deletes it once it is not"
                      + " Ready"));
    }
  }

  private void ignored(Value value, String what, String remedy) {
    findings.add(
        CONFIG_CLOUDS_IGNORED.at(
            value.place(),
            Severity.WARNING,
            "the cloud controller does not take " + what + " from clouds.yaml",
            remedy));
  }

  private void put(String key, Value value) {
    settings.put(
        key,
        new Setting(
            Keys.find(Section.GLOBAL.name(), key).orElseThrow(),
            List.of(value.text()),
            value.place()));
  }

  private boolean isSet(String key) {
    return !text(key).isEmpty();
  }

  private String text(String key) {
    Setting setting = settings.get(key);
    return setting == null ? "" : setting.value();
  }
}
