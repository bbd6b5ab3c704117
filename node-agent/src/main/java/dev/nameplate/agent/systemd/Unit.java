package dev.nameplate.agent.systemd;

import static java.util.stream.Collectors.joining;

import dev.nameplate.core.identity.Sourced;
import dev.nameplate.metadata.host.Host;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a service's unit and drop-ins say about its command line.
 *
 * @param command the words of {@code ExecStart=}, unexpanded; none if the unit is not installed
 */
public record Unit(
    Map<String, Sourced<String>> environment,
    List<String> environmentFiles,
    List<Sourced<String>> command) {
  /** A file in an earlier folder hides one of the same name in a later one. */
  private static final List<String> FOLDERS =
      List.of(
          "/etc/systemd/system/",
          "/run/systemd/system/",
          "/usr/local/lib/systemd/system/",
          "/usr/lib/systemd/system/",
          "/lib/systemd/system/");

  private static final Pattern BRACED = Pattern.compile("\\$\\{(\\w++)}");

  /**
   * @param read a file's text by its path on the machine
   */
  public static Unit read(Host host, String name, Function<String, Optional<String>> read) {
    Map<String, String> dropIns = new TreeMap<>();
    for (String folder : FOLDERS) {
      host.list(folder + name + ".d").stream()
          .filter(file -> file.endsWith(".conf"))
          .forEach(file -> dropIns.putIfAbsent(file, folder + name + ".d/" + file));
    }
    Unit unit = new Unit(new HashMap<>(), new ArrayList<>(), new ArrayList<>());
    Stream<String> main = FOLDERS.stream().map(folder -> folder + name).filter(host::has).limit(1);
    Stream.concat(main, dropIns.values().stream())
        .forEach(file -> read.apply(file).ifPresent(text -> unit.take(text, file)));
    return unit;
  }

  /** Files beat {@code Environment=} lines, wherever those stand. */
  public Map<String, Sourced<String>> variables(Function<String, Optional<String>> read) {
    Map<String, Sourced<String>> variables = new HashMap<>(environment);
    for (String file : environmentFiles) {
      EnvironmentFile.parse(read.apply(file).orElse(""))
          .forEach(each -> variables.put(each.name(), new Sourced<>(each.value(), file)));
    }
    return variables;
  }

  /** The command line, with the file that each argument comes from. */
  public List<Sourced<String>> expand(Map<String, Sourced<String>> variables) {
    List<Sourced<String>> arguments = new ArrayList<>();
    for (Sourced<String> word : command) {
      if (word.value().matches("\\$\\w++")) {
        Sourced<String> variable = variables.getOrDefault(word.value().substring(1), word.with(""));
        Word.split(variable.value()).forEach(each -> arguments.add(variable.with(each.value())));
      } else {
        Function<String, Sourced<String>> named =
            name -> variables.getOrDefault(name, word.with(""));
        Matcher uses = BRACED.matcher(word.value());
        Sourced<String> origin = uses.find() ? named.apply(uses.group(1)) : word;
        arguments.add(
            origin.with(
                uses.replaceAll(
                    use -> Matcher.quoteReplacement(named.apply(use.group(1)).value()))));
      }
    }
    return arguments;
  }

  public boolean mentions(String text) {
    return command.stream().anyMatch(word -> word.value().contains(text));
  }

  private void take(String text, String file) {
    String withoutComments =
        text.lines()
            .map(String::strip)
            .filter(line -> !line.startsWith("#") && !line.startsWith(";"))
            .collect(joining("\n"));
    for (String line : withoutComments.replace("\\\n", " ").lines().toList()) {
      String[] parts = line.split("=", 2);
      String value = parts.length == 2 ? parts[1].strip() : "";
      switch (parts[0].strip()) {
        case "Environment" -> takeVariables(value, file);
        case "EnvironmentFile" -> {
          if (value.isEmpty()) {
            environmentFiles.clear();
          } else {
            environmentFiles.add(value.replaceFirst("^-", ""));
          }
        }
        case "ExecStart" -> {
          command.clear();
          Word.split(value).forEach(word -> command.add(new Sourced<>(word.value(), file)));
        }
        default -> {}
      }
    }
  }

  private void takeVariables(String assignments, String file) {
    if (assignments.isEmpty()) {
      environment.clear();
    }
    Word.split(assignments).stream()
        .map(word -> word.value().split("=", 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> environment.put(parts[0], new Sourced<>(parts[1], file)));
  }
}
