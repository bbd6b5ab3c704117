package dev.nameplate.core.link;

import java.util.List;

/** What the evidence says about one Node. Only {@link Proven} may lead to a write. */
public sealed interface Link {
  /** The Machines or instances that the verdict is about. */
  List<Candidate> candidates();

  record Proven(Candidate counterpart) implements Link {
    @Override
    public List<Candidate> candidates() {
      return List.of(counterpart);
    }
  }

  /** Too little evidence. With no candidates, there is none at all. */
  record Unproven(List<Candidate> candidates) implements Link {}

  /** Evidence against the only candidates, or enough for more than one. */
  record Contradicted(List<Candidate> candidates) implements Link {}

  /** Other Nodes hold or claim the counterpart. */
  record Contested(Candidate counterpart, List<String> rivals) implements Link {
    @Override
    public List<Candidate> candidates() {
      return List.of(counterpart);
    }
  }
}
