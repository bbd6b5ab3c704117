package dev.nameplate.agent.kubelet;

import dev.nameplate.agent.files.YamlFile;
import dev.nameplate.core.identity.Distribution;
import dev.nameplate.core.identity.KubeletSetup;
import dev.nameplate.core.identity.KubeletSetup.CloudController;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.Taint;
import dev.nameplate.metadata.host.Host;
import dev.nameplate.metadata.source.Document;
import dev.nameplate.process.Failure;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A kubelet's flags together with its configuration files, which flags beat. */
final class KubeletConfiguration {
  private final Flags flags;
  private final List<Document> files;

  /**
   * @param read a file's text by its path on the machine
   */
  KubeletConfiguration(
      Host host, Flags flags, String defaultFile, Function<String, Optional<String>> read) {
    this.flags = flags;
    Stream<String> dropIns =
        flags.text("config-dir").stream()
            .flatMap(
                folder ->
                    host.list(folder).stream()
                        .filter(name -> name.endsWith(".conf"))
                        .map(name -> folder + "/" + name));
    this.files =
        Stream.concat(Stream.of(flags.text("config").orElse(defaultFile)), dropIns)
            .flatMap(
                file ->
                    read
                        .apply(file)
                        .map(text -> new Document(YamlFile.mapping(text, file), file))
                        .stream())
            .toList();
  }

  KubeletSetup setup(Distribution distribution) {
    return new KubeletSetup(
        distribution,
        flags.last("hostname-override").orElse(null),
        providerId().orElse(null),
        flags.nodeIp().orElse(null),
        flags.labelKeys("node-labels"),
        flags.hasExternalCloudProvider() ? CloudController.EXTERNAL : CloudController.NONE);
  }

  /**
   * The operator's taints and then these, since kubelet keeps only the last list that it is given.
   */
  List<Taint> taintsWith(List<Taint> ours) {
    try {
      Stream<Taint> theirs =
          flags.all("register-with-taints").isEmpty()
              ? lastWith("registerWithTaints").stream()
                  .flatMap(file -> file.tree().path("registerWithTaints").valueStream())
                  .map(
                      taint ->
                          new Taint(
                              taint.path("key").asText(""),
                              taint.path("value").asText(""),
                              taint.path("effect").asText("")))
              : flags.text("register-with-taints").stream()
                  .flatMap(list -> Stream.of(list.split(",", -1)))
                  .map(Taint::parse);
      return Stream.concat(theirs, ours.stream()).distinct().toList();
    } catch (IllegalArgumentException illegal) {
      throw Failure.badInput("kubelet's own taints: " + illegal.getMessage(), illegal);
    }
  }

  private Optional<Sourced<String>> providerId() {
    return flags.all("provider-id").isEmpty()
        ? lastWith("providerID")
            .map(file -> new Sourced<>(file.text("providerID"), "providerID in " + file.source()))
            .filter(id -> !id.value().isBlank())
        : flags.last("provider-id");
  }

  private Optional<Document> lastWith(String key) {
    return files.stream().filter(file -> file.tree().has(key)).reduce((earlier, later) -> later);
  }
}
