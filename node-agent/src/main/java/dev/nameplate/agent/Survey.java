package dev.nameplate.agent;

import static java.util.Objects.requireNonNull;

import dev.nameplate.agent.kubelet.Handoff;
import dev.nameplate.agent.kubelet.Handoffs;
import dev.nameplate.agent.settings.Setting;
import dev.nameplate.agent.settings.Settings;
import dev.nameplate.agent.settings.Values;
import dev.nameplate.agent.state.StateFolder;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.Decision;
import dev.nameplate.core.identity.Distribution;
import dev.nameplate.core.identity.Enrolment;
import dev.nameplate.core.identity.Identification;
import dev.nameplate.core.identity.KubeletSetup;
import dev.nameplate.core.identity.Machine;
import dev.nameplate.core.identity.Pin;
import dev.nameplate.core.identity.Sighting;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.identity.Wishes;
import dev.nameplate.metadata.Inquiry;
import dev.nameplate.metadata.Platforms;
import dev.nameplate.metadata.drive.ConfigDrive;
import dev.nameplate.metadata.host.Host;
import dev.nameplate.metadata.source.Deadline;
import dev.nameplate.process.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Looks at a machine. The platform is asked once; its files are read again for each decision. */
final class Survey {
  private static final Duration FIRST_BOOT_PATIENCE = Duration.ofSeconds(30);

  /** An enrolled node's kubelet waits for this run, and would start whatever the answer. */
  private static final Duration ENROLLED_PATIENCE = Duration.ofSeconds(10);

  private static final Duration LOOK_AGAIN = Duration.ofMillis(250);

  /** A decision, with what it rests on. The findings are those about the agent's own state. */
  record Outcome(
      Decision decision, Machine machine, @Nullable Handoff handoff, List<Finding> findings) {}

  private final Settings settings;
  private final Surroundings surroundings;
  private final Host host;
  private final Wishes wishes;
  private final @Nullable Distribution distribution;
  private @Nullable Sighting sighting;
  private @Nullable Deadline deadline;

  Survey(Settings settings, Surroundings surroundings, @Nullable Distribution distribution) {
    this.settings = settings;
    this.surroundings = surroundings;
    this.host = settings.host();
    this.wishes = settings.wishes();
    this.distribution = distribution;
  }

  /** The operator's choice, else those that are installed. */
  static List<Distribution> distributions(Settings settings) {
    return settings
        .choice(Setting.KUBELET, Distribution.values())
        .map(List::of)
        .orElseGet(() -> Handoffs.detect(settings.host()));
  }

  /** Waits, up to the deadline, for a host name or an address that DHCP has yet to bring. */
  Outcome decide() {
    while (true) {
      Outcome outcome = decideNow();
      Duration left = requireNonNull(deadline).atMost(LOOK_AGAIN).left();
      if (!(outcome.decision() instanceof Decision.Undecided undecided && undecided.mayPass())
          || left.isZero()) {
        return outcome;
      }
      LockSupport.parkNanos(left.toNanos());
    }
  }

  private Outcome decideNow() {
    StateFolder state = new StateFolder(host);
    List<Finding> findings = new ArrayList<>();
    Pin pin = state.pin(findings::add).orElse(null);
    Handoff handoff = distribution == null ? null : Handoffs.of(distribution, host);
    Optional<Enrolment> enrolment =
        handoff == null
            ? Handoffs.anyEnrolment(host, state.credentialFiles())
            : handoff.enrolment();
    Machine machine =
        new Machine(
            sighting(enrolment.isPresent()),
            host.hostName(),
            host.dmi().uuid().orElse(null),
            wishes.nodeIps().isWanted() ? surroundings.addresses().get() : List.of(),
            handoff == null ? KubeletSetup.NONE : handoff.setup(),
            enrolment.orElse(null),
            pin,
            state.heldFor().orElse(null));
    try {
      return new Outcome(Identification.decide(machine, wishes), machine, handoff, findings);
    } catch (IllegalArgumentException illegalName) {
      throw Failure.badInput(String.valueOf(illegalName.getMessage()), illegalName);
    }
  }

  private Sighting sighting(boolean enrolled) {
    if (sighting == null) {
      deadline =
          Deadline.in(
              settings
                  .value(Setting.TIMEOUT, Values::duration)
                  .orElse(enrolled ? ENROLLED_PATIENCE : FIRST_BOOT_PATIENCE));
      sighting =
          Platforms.look(
              inquiry(deadline),
              settings
                  .value(Setting.PLATFORM, Values::platform)
                  .flatMap(chosen -> chosen)
                  .orElse(null));
    }
    return sighting;
  }

  private Inquiry inquiry(Deadline until) {
    Optional<Path> drive = settings.path(Setting.CONFIG_DRIVE);
    if (drive.isPresent() && !Files.exists(drive.get())) {
      throw Failure.badInput(
          "there is no config drive at " + drive.get() + "; check --config-drive");
    }
    boolean regional = settings.isOn(Setting.REGIONAL_PROVIDER_ID);
    Optional<Sourced<String>> region =
        regional ? settings.read(Setting.REGION, Values::region) : settings.text(Setting.REGION);
    if (regional && region.isEmpty()) {
      throw Failure.badInput(
          "--regional-provider-id needs the region, which metadata does not tell; give --region");
    }
    return new Inquiry(
        host,
        drive
            .map(path -> new ConfigDrive(path, until))
            .or(() -> ConfigDrive.labelled(host, "config-2", until))
            .orElse(null),
        drive.isPresent(),
        surroundings.transport(),
        settings.value(Setting.METADATA_URL, Values::endpoint).orElse(null),
        until,
        settings.text(Setting.INSTANCE_ID).orElse(null),
        region.orElse(null),
        regional);
  }
}
