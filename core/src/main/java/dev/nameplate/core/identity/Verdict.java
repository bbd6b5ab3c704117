package dev.nameplate.core.identity;

import org.jspecify.annotations.Nullable;

/** Whether a machine is the one that its disk remembers. */
sealed interface Verdict {
  /** Nothing is remembered, or what is came with the image and binds nobody. */
  record New() implements Verdict {}

  record Same(Pin pin) implements Verdict {}

  /** Nothing speaks for or against it. */
  record Unconfirmed(Pin pin) implements Verdict {}

  /** A clone or a replacement, with the other machine's credentials. */
  record Other(String pinnedId, Sourced<String> found) implements Verdict {}

  static Verdict on(Machine machine) {
    Pin pin = machine.pin();
    Verdict verdict = pin == null ? new New() : compare(pin, machine);
    Enrolment enrolment = machine.enrolment();
    if (verdict instanceof Other && pin != null) {
      return enrolment != null && belongsTo(enrolment, pin) ? verdict : new New();
    }
    if (enrolment != null && machine.heldFor() != null && !(verdict instanceof Same)) {
      return new Other(
          pin == null || pin.seenAs() == null ? "another instance" : pin.seenAs(),
          new Sourced<>(machine.heldFor(), "recorded by an earlier run"));
    }
    return verdict;
  }

  private static Verdict compare(Pin pin, Machine machine) {
    Sourced<String> found = foundId(machine.sighting());
    if (found != null && pin.seenAs() != null && machine.sighting().platform() == pin.platform()) {
      return Instance.sameId(pin.seenAs(), found.value())
          ? new Same(pin)
          : new Other(pin.seenAs(), found);
    }
    if (pin.hardware() == null || machine.hardware() == null) {
      return new Unconfirmed(pin);
    }
    if (pin.hardware().sameMachine(machine.hardware())) {
      return new Same(pin);
    }
    // Some clouds give an instance a new SMBIOS UUID when it is stopped and started.
    boolean knownByFirmware =
        pin.seenAs() != null && Instance.sameId(pin.seenAs(), pin.hardware().value());
    return knownByFirmware
        ? new Other(
            pin.hardware().value(), new Sourced<>(machine.hardware().value(), "SMBIOS UUID"))
        : new Unconfirmed(pin);
  }

  private static @Nullable Sourced<String> foundId(Sighting sighting) {
    return sighting instanceof Sighting.Seen seen
        ? seen.instance().id()
        : ((Sighting.Unseen) sighting).liveId();
  }

  private static boolean belongsTo(Enrolment enrolment, Pin pin) {
    return enrolment.name() == null || enrolment.name().equals(pin.nodeName());
  }
}
