package dev.nameplate.agent.kubelet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.nameplate.metadata.host.Host;
import dev.nameplate.process.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The files that OpenShift's machine-config operator owns. It marks a node Degraded if one changes.
 */
record ManagedFiles(Host host) {
  private static final String ALWAYS = "/etc/kubernetes/cloud.conf";

  /** The second is all that a node has on its first boot. */
  private static final List<String> CONFIGS =
      List.of("/etc/machine-config-daemon/currentconfig", "/etc/mcs-machine-config-content.json");

  boolean contains(Path file) {
    Path wanted = file.toAbsolutePath().normalize();
    return wanted.equals(host.path(ALWAYS))
        || CONFIGS.stream()
            .filter(host::has)
            .limit(1)
            .anyMatch(config -> lists(host.path(config), wanted));
  }

  /** Streamed, as a rendered MachineConfig holds every file's content. */
  private boolean lists(Path config, Path file) {
    try (JsonParser json = new JsonFactory().createParser(config.toFile())) {
      while (json.nextToken() != null) {
        if (json.currentToken() == JsonToken.VALUE_STRING
            && "path".equals(json.currentName())
            && host.path(json.getText()).equals(file)) {
          return true;
        }
      }
      return false;
    } catch (IOException unreadable) {
      throw Failure.badInput(
          "cannot tell from "
              + config
              + " which files the machine-config operator manages; run as root, and check that"
              + " file");
    }
  }
}
