package dev.nameplate.cloudconfig;

import static java.util.Objects.requireNonNull;

import dev.nameplate.cloudconfig.Key.ReadBy;
import dev.nameplate.cloudconfig.gcfg.Entry;
import dev.nameplate.cloudconfig.gcfg.Gcfg;
import dev.nameplate.cloudconfig.gcfg.Section;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.process.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A cloud.conf as the cloud controller reads it, judged by its bytes alone. */
public final class CloudConfFile {
  static final String STOPS_THE_CONTROLLER = "the cloud controller refuses the file and exits";
  private static final int MOST_FINDINGS = 100;

  private final String name;
  private final Map<Section, Map<String, Setting>> sections = new LinkedHashMap<>();
  private final Map<Key, List<String>> lists = new HashMap<>();
  private final Set<Section> unknownSections = new HashSet<>();
  private final List<Finding> refusals = new ArrayList<>();
  private final List<Finding> lineFindings = new ArrayList<>();

  private CloudConfFile(String name) {
    this.name = name;
  }

  /**
   * Never fails: what is wrong comes back as findings.
   *
   * @param name what messages call the file
   */
  public static CloudConfFile read(String name, byte[] content) {
    CloudConfFile file = new CloudConfFile(name);
    Gcfg.Document document = Gcfg.read(content);
    document
        .errors()
        .forEach(error -> file.refusals.add(SyntaxAdvice.finding(name, content, error)));
    document.entries().forEach(file::take);
    if (document.errors().isEmpty()) {
      file.note(() -> SyntaxAdvice.swallowedLines(name, content));
    }
    file.lists.forEach(
        (key, values) ->
            requireNonNull(file.sections.get(new Section(key.section(), "")))
                .computeIfPresent(
                    key.name(), (unused, last) -> new Setting(key, values, last.origin())));
    return file;
  }

  public String name() {
    return name;
  }

  /** Whether gcfg would refuse the file, so that the cloud controller could not start on it. */
  public boolean isRefused() {
    return !refusals.isEmpty();
  }

  /** Why it is refused. */
  public List<Finding> refusals() {
    return List.copyOf(refusals);
  }

  /** Ends the command with the first refusal, if there is one. */
  public CloudConfFile accepted() {
    if (isRefused()) {
      throw Failure.badInput(refusals.get(0).message() + "; " + refusals.get(0).remedy());
    }
    return this;
  }

  public boolean holdsSecret() {
    return sections.values().stream()
        .flatMap(settings -> settings.values().stream())
        .anyMatch(setting -> !setting.masked().equals(setting.values()));
  }

  public CloudConf conf() {
    return new CloudConf(Collections.unmodifiableMap(sections));
  }

  /**
   * The refusals and all else that the bytes show. A login that needs clouds.yaml is not judged.
   */
  public List<Finding> findings() {
    CloudConf conf = conf();
    return findings(conf, global -> conf.credentials(global).needsCloudsYaml());
  }

  List<Finding> findings(CloudConf effective, Predicate<Section> loginUnknown) {
    List<Finding> findings = new ArrayList<>(refusals);
    findings.addAll(lineFindings);
    findings.addAll(ValueChecks.values(effective));
    if (!isRefused()) {
      findings.addAll(ValueChecks.logins(name, effective, loginUnknown));
    }
    return findings;
  }

  private void take(Entry entry) {
    String place = name + ":" + entry.line();
    Section section = Keys.known(entry.section()).orElse(null);
    if (section == null) {
      if (Gcfg.isName(entry.section().name()) && unknownSections.add(entry.section())) {
        note(() -> Optional.of(EntryChecks.unknownSection(place, entry.section())));
      }
      return;
    }
    Key key = Keys.find(section.name(), entry.key()).orElse(null);
    if (key == null) {
      note(() -> Optional.of(EntryChecks.unknownKey(place, entry)));
      return;
    }
    note(() -> EntryChecks.spelling(place, key, entry));
    Optional<String> value = key.type().read(entry.value());
    if (key.readBy() == ReadBy.NOBODY) {
      note(() -> Optional.of(EntryChecks.removed(place, key, value.orElse(""))));
    }
    if (key.type() == ValueType.LIST) {
      List<String> values = lists.computeIfAbsent(key, unused -> new ArrayList<>());
      value.ifPresentOrElse(values::add, values::clear);
      store(section, new Setting(key, List.of(), place));
    } else if (value.isPresent()) {
      store(section, new Setting(key, List.of(value.get()), place));
    } else {
      wrongType(place, key, Keys.readBy(section, key));
    }
  }

  private void store(Section section, Setting setting) {
    Setting earlier =
        sections
            .computeIfAbsent(section, unused -> new LinkedHashMap<>())
            .put(setting.key().name(), setting);
    if (earlier != null && !earlier.values().equals(setting.values())) {
      note(
          () ->
              Optional.of(
                  CloudConfigCode.CONFIG_KEY_REPEATED.at(
                      setting.origin(),
                      Severity.WARNING,
                      setting.key().name() + " replaces the value from " + earlier.origin(),
                      "remove one of the two lines")));
    }
  }

  private void wrongType(String place, Key key, ReadBy readBy) {
    Finding finding =
        CloudConfigCode.CONFIG_VALUE_TYPE.at(
            place,
            Severity.ERROR,
            key.name() + " needs " + key.type().expected(),
            "correct the value, or remove the line");
    if (readBy == ReadBy.CINDER) {
      note(() -> Optional.of(finding.withConsequence("the Cinder CSI driver refuses the file")));
    } else if (readBy == ReadBy.CONTROLLER && refusals.size() < MOST_FINDINGS) {
      refusals.add(finding.withConsequence(STOPS_THE_CONTROLLER));
    }
  }

  private void note(Supplier<Optional<Finding>> check) {
    if (lineFindings.size() < MOST_FINDINGS) {
      check.get().ifPresent(lineFindings::add);
    }
  }
}
