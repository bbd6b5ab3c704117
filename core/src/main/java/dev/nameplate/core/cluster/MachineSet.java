package dev.nameplate.core.cluster;

import dev.nameplate.core.keys.CarriedTemplate;
import dev.nameplate.core.keys.Keys;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An OpenShift MachineSet.
 *
 * @param template what new Machines will want on their Nodes
 * @param machineLabels the template's labels that stop at the Machine
 * @param carried our record, absent until we first see the set
 */
public record MachineSet(
    Meta meta,
    Keys template,
    Map<String, String> machineLabels,
    Map<String, String> selectorLabels,
    boolean paused,
    boolean allowsDisruption,
    @Nullable CarriedTemplate carried)
    implements ClusterObject {}
