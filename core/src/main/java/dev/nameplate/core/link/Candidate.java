package dev.nameplate.core.link;

import static java.util.stream.Collectors.joining;

import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.link.Evidence.Signal;
import dev.nameplate.core.link.Evidence.Weight;
import java.util.List;

/** A Machine or instance that a Node may be, with all that speaks for and against it. */
public record Candidate(ObjectId id, List<Evidence> evidence) {
  public boolean has(Signal signal) {
    for (Evidence item : evidence) {
      if (item.signal() == signal) {
        return true;
      }
    }
    return false;
  }

  public boolean has(Weight weight) {
    for (Evidence item : evidence) {
      if (item.signal().weight() == weight) {
        return true;
      }
    }
    return false;
  }

  /** Only a Node's name is authenticated, so only a record of that name anchors a link. */
  public boolean isAnchored() {
    return isNamed() || has(Signal.NODE_REF);
  }

  boolean isNamed() {
    return has(Signal.NAME) || has(Signal.NAME_FROM_ADDRESS) || has(Signal.DECLARED);
  }

  /** Whether the evidence for it would be enough, if there were none against. */
  boolean isSupported() {
    return has(Weight.STRONG) || (has(Signal.ADDRESS) && has(Signal.NAME));
  }

  boolean isRefuted() {
    return has(Weight.CONTRADICTION) || (has(Weight.VETO) && !has(Weight.STRONG));
  }

  @Override
  public String toString() {
    return id + ": " + evidence.stream().map(Evidence::toString).collect(joining("; "));
  }
}
