package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.ObjectId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One machine followed from its instance to its Node, with a step for every stage, in order. */
public record Chain(List<Step> steps) {
  public enum Stage {
    INSTANCE("instance"),
    HOST("host"),
    MACHINE("Machine"),
    MACHINE_SET("MachineSet"),
    NODE("Node");

    private final String label;

    Stage(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  /** How a stage's link towards the Node holds. */
  public enum State {
    SOUND,
    BROKEN,
    NOT_CHECKED,
    /** This machine has no such stage. */
    NONE;

    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /**
   * @param objects what stands at this stage; more than one where the evidence does not decide
   * @param note why it is not sound, or nothing
   */
  public record Step(Stage stage, State state, List<ObjectId> objects, String note) {}

  public Optional<Step> firstBroken() {
    return steps.stream().filter(step -> step.state() == State.BROKEN).findFirst();
  }

  public Optional<ObjectId> node() {
    return steps.get(steps.size() - 1).objects().stream().findFirst();
  }
}
