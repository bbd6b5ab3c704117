package dev.nameplate.cloudconfig;

import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_CLOUDS_UNUSABLE;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_FILE_MISSING;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_FILE_READABLE;
import static dev.nameplate.cloudconfig.CloudConfigCode.CONFIG_VALUE_INVALID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nameplate.cloudconfig.gcfg.Section;
import dev.nameplate.cloudconfig.source.CloudEntry;
import dev.nameplate.cloudconfig.source.CloudsYaml;
import dev.nameplate.cloudconfig.source.ConfSource;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.NotChecked;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.process.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A cloud.conf together with the clouds.yaml and the certificates that it names. */
public final class EffectiveConfig {
  private static final int MOST_GLOBALS = 100;

  private final ConfSource source;
  private final CloudConfFile file;
  private final List<Finding> cloudsFindings = new ArrayList<>();
  private final List<NotChecked> cloudsNotChecked = new ArrayList<>();
  private final Map<Section, String> unresolved = new HashMap<>();
  private final Map<Section, List<String>> regions = new HashMap<>();
  private CloudConf conf;

  /** Never fails for what the files hold: that comes back as findings. */
  public EffectiveConfig(ConfSource source, Map<String, String> environment) {
    this.source = source;
    this.file = CloudConfFile.read(source.name(), source.content());
    this.conf = file.conf();
    if (conf.globals().size() > MOST_GLOBALS) {
      throw Failure.badInput(
          source.name()
              + " has more than "
              + MOST_GLOBALS
              + " Global sections; check that it is the right file");
    }
    for (Section global : conf.globals()) {
      if (conf.credentials(global).needsCloudsYaml()) {
        fillFromClouds(global, environment);
      }
    }
  }

  public ConfSource source() {
    return source;
  }

  public CloudConfFile file() {
    return file;
  }

  public CloudConf conf() {
    return conf;
  }

  /** Why this section's values are not all known, if they are not. */
  public Optional<String> unresolved(Section global) {
    return Optional.ofNullable(unresolved.get(global));
  }

  /** The section's region, then the others that its clouds.yaml declares. */
  public List<String> regions(Section global) {
    return Stream.concat(
            Stream.of(conf.credentials(global).get("region")),
            regions.getOrDefault(global, List.of()).stream())
        .filter(region -> !region.isEmpty())
        .distinct()
        .toList();
  }

  public List<Finding> findings() {
    List<Finding> findings = new ArrayList<>(file.findings(conf, unresolved::containsKey));
    findings.addAll(cloudsFindings);
    pemFiles().forEach(setting -> pemProblem(setting).ifPresent(findings::add));
    if (source.holder() == ConfSource.Holder.CONFIG_MAP && file.holdsSecret()) {
      findings.add(
          CONFIG_FILE_READABLE.at(
              source.name(),
              Severity.WARNING,
              "a ConfigMap holds the credentials, and the view role can read it",
              "move the file to a Secret"));
    }
    return findings;
  }

  public List<NotChecked> notChecked() {
    Stream<NotChecked> files =
        pemFiles()
            .filter(setting -> isInPod() && !source.has(setting.value()))
            .map(
                setting ->
                    new NotChecked(
                        setting.key().name() + " " + setting.value(),
                        "it is a path in the cloud controller's pod, and the manifest has no key of"
                            + " that name"));
    return Stream.concat(cloudsNotChecked.stream(), files).toList();
  }

  private void fillFromClouds(Section global, Map<String, String> environment) {
    Credentials credentials = conf.credentials(global);
    boolean useClouds = credentials.get("use-clouds").equals("true");
    String place =
        requireNonNull(conf.section(global).get(useClouds ? "use-clouds" : "cloud")).origin();
    String named =
        useClouds && credentials.has("clouds-file")
            ? credentials.get("clouds-file")
            : environment.getOrDefault("OS_CLIENT_CONFIG_FILE", "");
    // The cloud controller passes over a missing file too. But what it finds in a pod is not what
    // the folders of this machine hold.
    Optional<String> path =
        Optional.of(named)
            .filter(source::has)
            .or(
                () ->
                    isInPod()
                        ? Optional.of("/etc/openstack/clouds.yaml").filter(source::has)
                        : CloudsYaml.find("clouds", CloudsYaml.usualFolders(environment))
                            .map(Path::toString));
    if (path.isEmpty()) {
      String cause =
          (named.isEmpty() ? "no clouds.yaml is in the usual folders" : named + " is missing")
              + (useClouds ? "" : ", and cloud needs one even without use-clouds");
      unresolved.put(global, cause);
      if (isInPod()) {
        cloudsNotChecked.add(
            new NotChecked(
                "the login of [" + global + "]",
                "it comes from a clouds.yaml that the manifest does not hold"));
      } else {
        cloudsFindings.add(
            CONFIG_FILE_MISSING.at(
                place,
                Severity.ERROR,
                cause,
                "set use-clouds = true, and clouds-file to its path where the cloud controller"
                    + " runs"));
      }
      return;
    }
    if (!named.isEmpty() && !named.equals(path.get()) && !isInPod()) {
      cloudsFindings.add(
          CONFIG_FILE_MISSING.at(
              place,
              Severity.WARNING,
              named + " is missing, so " + path.get() + " is read instead",
              "correct clouds-file"));
    }
    try {
      String cloud =
          credentials.has("cloud")
              ? credentials.get("cloud")
              : environment.getOrDefault("OS_CLOUD", "");
      CloudEntry entry =
          CloudsYaml.asControllerReads(
              path.get(), source.open(path.get()).orElse(new byte[0]), cloud, environment);
      CloudsFill fill = new CloudsFill(entry, conf.section(global));
      regions.put(global, entry.declaredRegions());
      conf = conf.with(global, fill.settings());
      cloudsFindings.addAll(fill.findings());
    } catch (Failure unusable) {
      unresolved.put(global, unusable.getMessage());
      cloudsFindings.add(
          CONFIG_CLOUDS_UNUSABLE
              .at(
                  place,
                  Severity.ERROR,
                  unusable.getMessage(),
                  "correct clouds.yaml, or the keys that choose from it")
              .withConsequence("the cloud controller exits"));
    }
  }

  private Stream<Setting> pemFiles() {
    return conf.globals().stream()
        .flatMap(
            global -> Stream.of("ca-file", "cert-file", "key-file").map(conf.section(global)::get))
        .filter(setting -> setting != null && !setting.value().isEmpty());
  }

  private Optional<Finding> pemProblem(Setting setting) {
    String key = setting.key().name();
    if (setting.value().contains("-----BEGIN")) {
      return Optional.of(
          CONFIG_VALUE_INVALID.at(
              setting.origin(),
              Severity.ERROR,
              key + " holds PEM text",
              "save the text as a file, and give its path"));
    }
    Optional<byte[]> content;
    try {
      content = source.open(setting.value());
    } catch (Failure unreadable) {
      return Optional.of(
          CONFIG_FILE_MISSING.at(
              setting.origin(),
              Severity.ERROR,
              unreadable.getMessage(),
              "make " + key + " readable"));
    }
    String subject = key + " " + setting.value();
    if (content.isEmpty()) {
      return Optional.of(
              CONFIG_FILE_MISSING.at(
                  setting.origin(),
                  Severity.ERROR,
                  subject + " does not exist on this machine",
                  "put the file at this path wherever the cloud controller runs, or correct the"
                      + " path"))
          .filter(missing -> !isInPod());
    }
    boolean isKey = key.equals("key-file");
    return new String(content.get(), UTF_8)
            .contains(isKey ? "PRIVATE KEY-----" : "-----BEGIN CERTIFICATE-----")
        ? Optional.empty()
        : Optional.of(
            CONFIG_VALUE_INVALID.at(
                setting.origin(),
                Severity.ERROR,
                subject + " holds no PEM " + (isKey ? "private key" : "certificate"),
                "convert it to PEM, for example with openssl"));
  }

  private boolean isInPod() {
    return source.holder() != ConfSource.Holder.FILE;
  }
}
