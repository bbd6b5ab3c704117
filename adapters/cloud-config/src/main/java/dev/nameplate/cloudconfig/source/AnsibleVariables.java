package dev.nameplate.cloudconfig.source;

import dev.nameplate.process.Failure;
import dev.nameplate.process.YamlValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables of an Ansible inventory, in INI or YAML, before their templates are filled in. */
final class AnsibleVariables {
  private static final Pattern SECTION =
      Pattern.compile("\\[([^:\\]\\s]++)(?::(\\w++))?]\\s*+(?:[#;].*)?");
  private static final Pattern ASSIGNMENT = Pattern.compile("(\\w++)\\s*+=(.*)", Pattern.DOTALL);
  private static final Pattern HOST_VARIABLE =
      Pattern.compile("\\s(?:#.*|(\\w++)=(\"[^\"]*+\"|'[^']*+'|\\S*+))");
  private static final Pattern COMMENT = Pattern.compile("\\s[#;]");

  /** Where a variable is set, in rising order of Ansible's precedence. */
  enum Scope {
    ALL,
    CLUSTER,
    ALL_FILE,
    CLUSTER_FILE,
    /** Some other group, or a host. One cloud.conf serves every node, so these must agree. */
    SOME_HOSTS;

    static Scope ofGroupFile(String group) {
      return group.equals("all") ? ALL_FILE : group.equals("OSEv3") ? CLUSTER_FILE : SOME_HOSTS;
    }

    static Scope ofGroup(String group) {
      return group.equals("all") ? ALL : group.equals("OSEv3") ? CLUSTER : SOME_HOSTS;
    }
  }

  /**
   * @param text read only on demand, since it fails for a value that cannot be told
   * @param literal whether Ansible leaves templates in it alone
   */
  record Definition(Scope scope, String place, Supplier<String> text, boolean literal) {}

  private final Map<String, List<Definition>> definitions = new HashMap<>();
  private final Map<String, Optional<Definition>> chosen = new HashMap<>();

  private final Set<String> groups = new HashSet<>(Set.of("all", "OSEv3"));
  private final Set<String> hosts = new HashSet<>();

  boolean hasGroup(String name) {
    return groups.contains(name);
  }

  /** Ranges such as {@code node[1:3]} are not expanded. */
  boolean hasHost(String name) {
    return hosts.contains(name);
  }

  Set<String> names() {
    return definitions.keySet();
  }

  /** The definition that counts. Fails as bad input if hosts would differ. */
  Optional<Definition> get(String name) {
    return chosen.computeIfAbsent(name, this::choose);
  }

  private Optional<Definition> choose(String name) {
    List<Definition> all = definitions.getOrDefault(name, List.of());
    Optional<Definition> shared =
        all.stream()
            .filter(one -> one.scope != Scope.SOME_HOSTS)
            .reduce((first, second) -> second.scope.compareTo(first.scope) >= 0 ? second : first);
    Optional<Definition> winner = shared.or(() -> all.stream().findFirst());
    if (winner.isEmpty()) {
      return winner;
    }
    String text = winner.get().text.get();
    for (Definition other : all) {
      if (other.scope == Scope.SOME_HOSTS && !other.text.get().equals(text)) {
        throw Failure.badInput(
            other.place + ": " + name + " differs from " + winner.get().place + " for some hosts");
      }
    }
    return winner.map(one -> new Definition(one.scope, one.place, () -> text, one.literal));
  }

  void readInventory(String file, String text) {
    if (isEncrypted(text)) {
      throw Failure.badInput(
          file + " is encrypted; give the output of 'ansible-vault view' instead");
    }
    boolean ini =
        !file.matches("(?s).*\\.(ya?ml|json)")
            && text.lines()
                .anyMatch(
                    line ->
                        SECTION.matcher(line.strip()).matches()
                            || ASSIGNMENT.matcher(line).matches());
    if (ini) {
      readIni(file, text);
      return;
    }
    YamlValue document = YamlValue.parse(file, text);
    if (document.entries().keySet().stream().anyMatch(key -> key.startsWith("openshift_"))) {
      readVariables(Scope.CLUSTER, document);
    } else {
      document.entries().forEach(this::readGroup);
    }
  }

  void readVariables(Scope scope, YamlValue mapping) {
    mapping
        .entries()
        .forEach(
            (name, value) ->
                add(
                    name,
                    new Definition(
                        scope,
                        value.place(),
                        () -> yamlText(name, value),
                        value.hasTag("!unsafe"))));
  }

  /** One of Ansible's own. */
  void define(String name, String text) {
    add(name, new Definition(Scope.ALL, name, () -> text, true));
  }

  static boolean isEncrypted(String text) {
    return text.startsWith("$ANSIBLE_VAULT;");
  }

  private void readGroup(String name, YamlValue group) {
    groups.add(name);
    hosts.addAll(group.get("hosts").entries().keySet());
    readVariables(Scope.ofGroup(name), group.get("vars"));
    group.get("hosts").entries().values().forEach(host -> readVariables(Scope.SOME_HOSTS, host));
    group.get("children").entries().forEach(this::readGroup);
  }

  private static String yamlText(String name, YamlValue value) {
    if (value.hasTag("!vault")) {
      throw Failure.badInput(value.place() + ": " + name + " is encrypted with Ansible Vault");
    }
    return value.text();
  }

  private void readIni(String file, String text) {
    Scope scope = Scope.CLUSTER;
    int number = 0;
    for (String line :
        text.lines()
            .map(whole -> whole.replaceFirst("^[\\s\\p{Zs}\\p{Cf}]++", "").strip())
            .toList()) {
      String place = file + ":" + ++number;
      Matcher section = SECTION.matcher(line);
      Matcher assignment = ASSIGNMENT.matcher(line);
      if (section.matches()) {
        groups.add(section.group(1));
        scope =
            "vars".equals(section.group(2)) ? Scope.ofGroup(section.group(1)) : Scope.SOME_HOSTS;
      } else if (assignment.matches()) {
        String name = assignment.group(1);
        String written = assignment.group(2).strip();
        add(name, new Definition(scope, place, () -> iniText(place, name, written), false));
      } else if (line.startsWith("openshift_cloudprovider_")) {
        throw Failure.badInput(
            place
                + ": in an INI inventory only '=' can follow a variable; write name=value, with"
                + " plain spaces");
      } else if (!line.startsWith("#") && !line.startsWith(";")) {
        readHost(place, line);
      }
    }
  }

  private void readHost(String place, String line) {
    hosts.add(line.split("[\\s:]", 2)[0]);
    for (Matcher variable = HOST_VARIABLE.matcher(line);
        variable.find() && variable.group(1) != null; ) {
      String name = variable.group(1);
      String written = variable.group(2);
      add(
          name,
          new Definition(Scope.SOME_HOSTS, place, () -> iniText(place, name, written), false));
    }
  }

  /** Ansible takes a value as a Python string where it is one, and otherwise as it stands. */
  private static String iniText(String place, String name, String written) {
    if (written.startsWith("\"") || written.startsWith("'")) {
      return pythonString(written)
          .orElseThrow(
              () ->
                  Failure.badInput(
                      place
                          + ": "
                          + name
                          + " has an unclosed quote, text after its quotes, or an escape other than"
                          + " \\\\, \\n"
                          + ", \\t and a quote"));
    }
    if (written.matches("(?s)[“”„‘’].*")) {
      throw Failure.badInput(place + ": " + name + " is in curly quotes, which Ansible keeps");
    }
    // Ansible keeps such a comment, and the old cloud.conf then dropped it.
    Matcher comment = COMMENT.matcher(written);
    if (!comment.find()) {
      return written;
    }
    if (name.contains("pass")) {
      throw Failure.badInput(
          place
              + ": "
              + name
              + " has a '#' or ';' after a space, which may be a comment or part of it; put the"
              + " value in quotes");
    }
    return written.substring(0, comment.start()).strip();
  }

  private static Optional<String> pythonString(String written) {
    StringBuilder text = new StringBuilder();
    for (int index = 1; index < written.length(); index++) {
      char character = written.charAt(index);
      if (character == written.charAt(0)) {
        boolean last = written.substring(index + 1).matches("(?s)\\s*+([#;].*)?");
        return last ? Optional.of(text.toString()) : Optional.empty();
      }
      if (character != '\\' || index + 1 == written.length()) {
        text.append(character);
        continue;
      }
      char escaped = written.charAt(++index);
      if ("abfrvxuUN01234567".indexOf(escaped) >= 0) {
        return Optional.empty();
      }
      int known = "\\'\"nt".indexOf(escaped);
      text.append(known < 0 ? "\\" + escaped : "\\'\"\n\t".substring(known, known + 1));
    }
    return Optional.empty();
  }

  private void add(String name, Definition definition) {
    definitions.computeIfAbsent(name, unused -> new ArrayList<>()).add(definition);
  }
}
