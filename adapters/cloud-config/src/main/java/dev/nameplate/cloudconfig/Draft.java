package dev.nameplate.cloudconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nameplate.cloudconfig.gcfg.Entry;
import dev.nameplate.cloudconfig.gcfg.Gcfg;
import dev.nameplate.cloudconfig.gcfg.Section;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.process.Failure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cloud.conf that is being put together. What it renders reads back to the same values. */
public final class Draft {
  private static final Pattern PATH =
      Pattern.compile(
          "(?:(?<section>[^.\\s\"]+)(?: \"(?<quoted>.+)\"|\\.(?<dotted>.+))?\\.)?(?<key>[^.]+)");

  private final Map<Section, Map<String, List<String>>> sections = new LinkedHashMap<>();
  private final Set<Key> listsStarted = new HashSet<>();
  private final List<String> notes = new ArrayList<>();
  private final Map<String, String> unresolved = new TreeMap<>();
  private final UnaryOperator<String> sourceName;
  private byte @Nullable [] original;

  public Draft() {
    this(key -> key);
  }

  /**
   * @param sourceName what the source calls a Global key, for saying what is missing
   */
  public Draft(UnaryOperator<String> sourceName) {
    this.sourceName = sourceName;
    sections.put(Section.GLOBAL, new LinkedHashMap<>());
  }

  /** From paths as {@link #set} takes them. */
  public static Draft of(Map<String, String> settings) {
    Draft draft = new Draft();
    settings.forEach(draft::set);
    return draft;
  }

  /**
   * A user's own file. It renders byte for byte until a key is set, and then loses its comments.
   */
  public static Draft copyOf(String name, byte[] content) {
    CloudConfFile file = CloudConfFile.read(name, content).accepted();
    Draft draft = new Draft();
    for (Entry entry : Gcfg.read(content).entries()) {
      boolean clearsList =
          entry.value() == null
              && Keys.find(entry.section().name(), entry.key())
                  .filter(key -> key.type() == ValueType.LIST)
                  .isPresent();
      draft.put(
          entry.section(),
          entry.key(),
          clearsList ? "" : Objects.requireNonNullElse(entry.value(), "true"));
    }
    draft.listsStarted.clear();
    draft.original = content.clone();
    file.findings().forEach(finding -> draft.note(finding.message() + "; " + finding.remedy()));
    return draft;
  }

  /**
   * Sets {@code Section.key}, {@code Section.subsection.key}, or a key of Global by its bare name.
   * An empty value removes the key, and a list key that is set again grows.
   */
  public Draft set(String path, String value) {
    Matcher parts = PATH.matcher(path);
    if (!parts.matches()) {
      throw Failure.badInput("a setting is named Section.key, such as Global.region");
    }
    String subsection =
        Stream.of(parts.group("quoted"), parts.group("dotted"))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("");
    Section section =
        new Section(
            Objects.requireNonNullElse(parts.group("section"), Section.GLOBAL.name()), subsection);
    String name = parts.group("key");
    if (!Gcfg.isName(section.name())
        || !Gcfg.isName(name)
        || !isWritable(subsection)
        || subsection.contains("\n")) {
      throw Failure.badInput(
          "the name of a section or key holds only letters, digits and '-'"
              + Spelling.key(section.name(), name)
                  .map(key -> "; write " + key.section() + "." + key.name())
                  .orElse(""));
    }
    if (Keys.known(section).isEmpty() || Keys.find(section.name(), name).isEmpty()) {
      note(
          "the cloud controller ignores "
              + path
              + Spelling.key(section.name(), name)
                  .map(key -> "; it reads " + key.section() + "." + key.name())
                  .orElse(""));
    }
    Keys.find(section.name(), name)
        .filter(key -> key.readBy() == Key.ReadBy.NOBODY && !value.isEmpty())
        .ifPresent(
            key ->
                note(key.name() + " is written for the old in-tree provider; today's ignores it"));
    if (EntryChecks.hasInvisibleEnd(value)) {
      note(
          "the value of "
              + sourceName.apply(name)
              + " starts or ends with a no-break space or another invisible character, which is"
              + " kept");
    }
    put(section, name, value);
    original = null;
    unresolved.remove(usualPath(section.toString(), name));
    return this;
  }

  /** A key whose value the source does not tell. Rendering fails unless it is set later. */
  public void unresolved(String path, String cause) {
    int dot = path.indexOf('.');
    unresolved.put(
        usualPath(
            dot < 0 ? Section.GLOBAL.name() : path.substring(0, dot), path.substring(dot + 1)),
        cause);
  }

  private static String usualPath(String section, String name) {
    return Keys.find(section, name).map(key -> key.section() + "." + key.name()).orElse(name);
  }

  /** Something about the source that its user should hear of. */
  public void note(String note) {
    notes.add(note);
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Fails as bad input, naming what is missing, unless the result can log in. */
  public byte[] render() {
    if (!unresolved.isEmpty()) {
      throw Failure.badInput(
          unresolved.entrySet().stream()
              .map(key -> key.getValue() + wayOut(key.getKey()))
              .collect(joining("; ")));
    }
    if (original != null) {
      return original.clone();
    }
    byte[] content = text().getBytes(UTF_8);
    CloudConf conf = CloudConfFile.read("cloud.conf", content).accepted().conf();
    List<String> problems = new ArrayList<>();
    for (Section global : conf.globalsOrPlain()) {
      Credentials credentials = conf.credentials(global);
      if (!credentials.get("use-clouds").equals("true")) {
        boolean plain = global.equals(Section.GLOBAL);
        credentials.problems().stream()
            .map(problem -> problem.naming(plain ? sourceName : key -> global + "." + key).cause())
            .forEach(problems::add);
      }
    }
    if (!problems.isEmpty()) {
      throw Failure.badInput("the credentials cannot log in: " + String.join("; ", problems));
    }
    ValueChecks.values(conf).stream()
        .filter(finding -> finding.severity() == Severity.ERROR)
        .findFirst()
        .ifPresent(
            error -> {
              throw Failure.badInput(error.message() + "; " + error.remedy());
            });
    return content;
  }

  /** A secret has no place on a command line. */
  private static String wayOut(String path) {
    return Keys.find(Section.GLOBAL.name(), path.substring(path.indexOf('.') + 1))
            .filter(Key::isSecret)
            .isPresent()
        ? ""
        : " (or give it with --set " + path + "=…)";
  }

  private void put(Section typed, String typedName, String value) {
    Section section = Keys.known(typed).orElse(typed);
    Key key = Keys.known(typed).flatMap(known -> Keys.find(known.name(), typedName)).orElse(null);
    String name = key == null ? typedName : key.name();
    Map<String, List<String>> keys =
        sections.computeIfAbsent(section, unused -> new LinkedHashMap<>());
    if (value.isEmpty()) {
      keys.remove(name);
      return;
    }
    if (!isWritable(value)) {
      throw Failure.badInput(
          "the value of "
              + sourceName.apply(name)
              + " holds a carriage return or NUL, which a cloud.conf cannot; if it came from a"
              + " file, save that with LF line endings");
    }
    if (key == null) {
      keys.put(name, List.of(Gcfg.quote(value)));
      return;
    }
    String plain =
        key.type()
            .read(value)
            .orElseThrow(
                () -> Failure.badInput(section + "." + name + " needs " + key.type().expected()));
    if (key.type() != ValueType.LIST || listsStarted.add(key)) {
      keys.put(name, new ArrayList<>());
    }
    boolean text = key.type() == ValueType.TEXT || key.type() == ValueType.LIST;
    keys.computeIfAbsent(name, unused -> new ArrayList<>()).add(text ? Gcfg.quote(plain) : plain);
  }

  /** Keys go in one order whatever the source's, so that equal settings give equal bytes. */
  private String text() {
    List<String> blocks = new ArrayList<>();
    sections.keySet().stream()
        .sorted(
            Comparator.comparingInt(
                    (Section section) -> rank(Keys.sections().indexOf(section.name())))
                .thenComparing(Section::toString))
        .forEach(
            section -> {
              Map<String, List<String>> keys = requireNonNull(sections.get(section));
              if (!keys.isEmpty()) {
                blocks.add(block(section, keys));
              }
            });
    return String.join("\n", blocks);
  }

  private static String block(Section section, Map<String, List<String>> keys) {
    StringBuilder block = new StringBuilder("[" + section + "]\n");
    Comparator<String> order =
        Comparator.comparingInt(
            name -> rank(Keys.find(section.name(), name).map(Keys.all()::indexOf).orElse(-1)));
    keys.entrySet().stream()
        .sorted(Map.Entry.comparingByKey(order.thenComparing(name -> name)))
        .forEach(
            key ->
                key.getValue().forEach(value -> block.append(key.getKey() + " = " + value + "\n")));
    return block.toString();
  }

  private static int rank(int index) {
    return index < 0 ? Integer.MAX_VALUE : index;
  }

  private static boolean isWritable(String text) {
    return text.indexOf('\r') < 0 && text.indexOf('\0') < 0 && UTF_8.newEncoder().canEncode(text);
  }
}
