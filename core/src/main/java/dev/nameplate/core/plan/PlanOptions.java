package dev.nameplate.core.plan;

/**
 * What a planner may do beyond its main job.
 *
 * @param lookAhead plan a MachineSet's edit before our record of it is stored, as a preview must
 * @param carryDrift also give Machines what their MachineSet had before our baseline
 * @param instanceMarker the metadata {@code key} or {@code key=value} of this cluster's instances,
 *     or nothing
 */
public record PlanOptions(
    boolean lookAhead,
    boolean carryDrift,
    boolean initializeNodes,
    boolean approveCertificates,
    String instanceMarker) {
  /** All that the controller would do with its default settings. */
  public static final PlanOptions PREVIEW = new PlanOptions(true, false, false, false, "");

  public static final PlanOptions FIX = new PlanOptions(true, true, false, false, "");
}
