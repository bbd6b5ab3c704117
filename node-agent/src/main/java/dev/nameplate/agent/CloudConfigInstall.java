package dev.nameplate.agent;

import dev.nameplate.agent.files.FileChange;
import dev.nameplate.agent.kubelet.Handoff;
import dev.nameplate.agent.settings.Setting;
import dev.nameplate.agent.settings.Settings;
import dev.nameplate.cloudconfig.CloudConfFile;
import dev.nameplate.cloudconfig.Draft;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.process.Failure;
import dev.nameplate.process.UserFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The cloud.conf to install: the operator's own byte for byte, or one made of the config file's
 * keys.
 */
final class CloudConfigInstall {
  private final Settings settings;
  private final List<Finding> findings = new ArrayList<>();
  private byte @Nullable [] content;
  private @Nullable Failure refusal;

  /** Reads the file now and once, as it may be a pipe. */
  CloudConfigInstall(Settings settings) {
    this.settings = settings;
    try {
      Optional<Path> own = settings.path(Setting.CLOUD_CONFIG_FILE);
      if (own.isPresent()) {
        byte[] bytes = UserFile.bytes(own.get());
        findings.addAll(CloudConfFile.read(own.get().toString(), bytes).accepted().findings());
        content = bytes;
      } else if (!settings.cloudConfig().isEmpty()) {
        content = generated();
      }
    } catch (Failure refused) {
      refusal = refused;
    }
  }

  /** Stops a new machine at a file that cannot be installed. An enrolled one keeps its old file. */
  void check(boolean enrolled) {
    if (refusal != null && !enrolled) {
      throw refusal;
    }
  }

  Optional<FileChange> change(Handoff handoff, boolean enrolled, Consumer<Finding> report) {
    check(enrolled);
    if (refusal != null) {
      report.accept(
          AgentCode.CLOUD_CONFIG_NOT_INSTALLED.error(
              refusal.getMessage(), "correct it; until then the installed cloud config stays"));
    }
    if (content == null) {
      return Optional.empty();
    }
    Path destination =
        settings
            .path(Setting.CLOUD_CONFIG_DEST)
            .orElseGet(() -> settings.host().path("/etc/kubernetes/cloud.conf"));
    if (Files.isDirectory(destination)) {
      throw Failure.badInput(destination + " is a folder; give --cloud-config-dest a file's name");
    }
    Optional<Finding> objection = handoff.objectionTo(destination);
    objection.ifPresentOrElse(report, () -> findings.forEach(report));
    return objection.isPresent()
        ? Optional.empty()
        : Optional.of(FileChange.secret(destination, content));
  }

  private byte[] generated() {
    Path source = settings.configFile();
    Draft draft = new Draft();
    byte[] rendered;
    try {
      settings.cloudConfig().forEach(setting -> draft.set(setting.getKey(), setting.getValue()));
      rendered = draft.render();
    } catch (Failure refused) {
      throw Failure.badInput("cloud-config in " + source + ": " + refused.getMessage());
    }
    findings.addAll(
        CloudConfFile.read("the cloud config generated from " + source, rendered).findings());
    if (othersCanRead(source)) {
      findings.add(
          AgentCode.CONFIG_READABLE.warning(
              source + " holds credentials, and other users can read it",
              "run 'chmod 600 " + source + "'"));
    }
    return rendered;
  }

  private static boolean othersCanRead(Path file) {
    try {
      return Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ);
    } catch (IOException error) {
      throw Failure.badInput(
          "cannot read " + file + ": " + Failure.reason(error) + "; check the path", error);
    }
  }
}
