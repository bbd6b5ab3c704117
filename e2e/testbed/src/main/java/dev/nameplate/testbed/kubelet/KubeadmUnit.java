package dev.nameplate.testbed.kubelet;

import dev.nameplate.testbed.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The command line that systemd would make of kubeadm's kubelet unit and a host's drop-ins. */
public final class KubeadmUnit {
  /** Debian's packages read the first of the last two files, and the RPMs the second. */
  private static final String STOCK =
      """
      Environment="KUBELET_KUBECONFIG_ARGS=--bootstrap-kubeconfig=/etc/kubernetes/bootstrap-kubelet.conf --kubeconfig=/etc/kubernetes/kubelet.conf"
      Environment="KUBELET_CONFIG_ARGS=--config=/var/lib/kubelet/config.yaml"
      EnvironmentFile=-/var/lib/kubelet/kubeadm-flags.env
      EnvironmentFile=-/etc/default/kubelet
      EnvironmentFile=-/etc/sysconfig/kubelet
      ExecStart=/usr/bin/kubelet $KUBELET_KUBECONFIG_ARGS $KUBELET_CONFIG_ARGS $KUBELET_KUBEADM_ARGS $KUBELET_EXTRA_ARGS
      """;

  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^\\s\"'])+");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?m)^[ \\t]*(\\w+)[ \\t]*=[ \\t]*(.*?)[ \\t\\r]*$");
  private static final Pattern BRACED = Pattern.compile("\\$\\{(\\w+)}");

  private KubeadmUnit() {}

  public static List<String> arguments(Path root) {
    Map<String, String> variables = new HashMap<>();
    List<Path> files = new ArrayList<>();
    List<String> command = List.of();
    for (var line : assignments(STOCK + dropIns(root))) {
      switch (line.getKey()) {
        case "Environment" ->
            assignments(String.join("\n", words(line.getValue())))
                .forEach(variable -> variables.put(variable.getKey(), variable.getValue()));
        case "EnvironmentFile" -> files.add(root.resolve(line.getValue().replaceFirst("^-?/", "")));
        case "ExecStart" -> command = words(line.getValue());
        default -> {}
      }
    }
    // Files beat Environment= lines, wherever those stand.
    files.stream()
        .filter(Files::isRegularFile)
        .flatMap(file -> assignments(Scratch.read(file)).stream())
        .forEach(variable -> variables.put(variable.getKey(), unquoted(variable.getValue())));
    return command.stream().skip(1).flatMap(word -> expand(word, variables).stream()).toList();
  }

  private static String dropIns(Path root) {
    Map<Path, String> byName = new TreeMap<>();
    for (String base : List.of("usr/lib", "run", "etc")) {
      Path folder = root.resolve(base + "/systemd/system/kubelet.service.d");
      try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
        files
            .filter(file -> file.toString().endsWith(".conf"))
            .forEach(file -> byName.put(file.getFileName(), Scratch.read(file)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return String.join("\n", byName.values());
  }

  private static List<Map.Entry<String, String>> assignments(String text) {
    return ASSIGNMENT
        .matcher(text.replace("\\\n", ""))
        .results()
        .map(found -> Map.entry(found.group(1), found.group(2)))
        .toList();
  }

  private static List<String> expand(String word, Map<String, String> variables) {
    if (word.matches("\\$\\w+")) {
      return words(variables.getOrDefault(word.substring(1), ""));
    }
    return List.of(
        BRACED
            .matcher(word)
            .replaceAll(
                found -> Matcher.quoteReplacement(variables.getOrDefault(found.group(1), ""))));
  }

  private static String unquoted(String value) {
    if (value.matches("'.*'")) {
      return value.substring(1, value.length() - 1);
    }
    return value.replaceFirst("^\"(.*)\"$", "$1").replaceAll("\\\\([\"\\\\$`])", "$1");
  }

  private static List<String> words(String text) {
    return WORD.matcher(text)
        .results()
        .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2"))
        .toList();
  }
}
