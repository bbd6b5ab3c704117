package dev.nameplate.agent.kubelet;

import dev.nameplate.agent.files.FileChange;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.Enrolment;
import dev.nameplate.core.identity.KubeletSetup;
import dev.nameplate.core.identity.Registration;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** How one distribution's kubelet is told its identity. It reads files, and writes none. */
public interface Handoff {
  /** Starts each file that is wholly the agent's. */
  String HEADER =
      "# Written by nameplate-agent, which replaces any change. Settings:"
          + " /etc/nameplate/agent.yaml\n";

  /** What the operator has configured, without what the agent added. */
  KubeletSetup setup();

  /** Where kubelet's client certificate is, or will be. */
  String certificateFile();

  Optional<Enrolment> enrolment();

  /** Whether an earlier run has handed kubelet an identity. */
  boolean wasHanded();

  /** The file that names the node comes last. What cannot be handed over is reported. */
  List<FileChange> hand(Registration registration, Consumer<Finding> findings);

  /** Takes back all that was handed over. */
  List<FileChange> withdraw();

  /** Why a file must be left alone, and where its content belongs instead. */
  default Optional<Finding> objectionTo(Path file) {
    return Optional.empty();
  }
}
