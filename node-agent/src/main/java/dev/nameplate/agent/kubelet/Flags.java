package dev.nameplate.agent.kubelet;

import dev.nameplate.core.identity.Sourced;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A command line of kubelet, k3s or RKE2. */
record Flags(List<Sourced<String>> words) {
  /** Each value given, as {@code --name=value} or {@code --name value}; "true" for a bare flag. */
  List<Sourced<String>> all(String name) {
    List<Sourced<String>> values = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      Sourced<String> word = words.get(at);
      String[] parts = word.value().split("=", 2);
      // Kubelet takes '_' for '-' in a flag's name.
      if (parts[0].replace('_', '-').equals("--" + name)) {
        boolean followed = at + 1 < words.size() && !words.get(at + 1).value().startsWith("-");
        String value = parts.length == 2 ? parts[1] : followed ? words.get(at + 1).value() : "true";
        values.add(new Sourced<>(value, name + " in " + word.source()));
      }
    }
    return values;
  }

  /** The value that counts, unless it is empty. */
  Optional<Sourced<String>> last(String name) {
    return all(name).stream()
        .reduce((earlier, later) -> later)
        .filter(value -> !value.value().isBlank());
  }

  Optional<String> text(String name) {
    return last(name).map(Sourced::value);
  }

  Set<String> labelKeys(String name) {
    return all(name).stream()
        .flatMap(labels -> Stream.of(labels.value().split(",", -1)))
        .map(label -> label.split("=", 2)[0].strip())
        .collect(Collectors.toSet());
  }

  /** The unspecified address only chooses a family. */
  Optional<Sourced<String>> nodeIp() {
    return last("node-ip").filter(ip -> !Set.of("0.0.0.0", "::").contains(ip.value()));
  }

  boolean hasExternalCloudProvider() {
    return text("cloud-provider").equals(Optional.of("external"));
  }
}
