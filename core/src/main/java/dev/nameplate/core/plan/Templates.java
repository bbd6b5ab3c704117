package dev.nameplate.core.plan;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.CarriedTemplate;
import dev.nameplate.core.keys.Edit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries a MachineSet's edits to its Machines. */
final class Templates {
  /** Set on Nodes by Red Hat's managed-node-metadata-operator, which does this job itself. */
  private static final String VENDOR_SYNC = "managed.openshift.com/customlabels";

  private final Cluster cluster;
  private final PlanOptions options;
  private final Map<ObjectId, CarriedTemplate> current = new HashMap<>();

  Templates(Cluster cluster, PlanOptions options) {
    this.cluster = cluster;
    this.options = options;
  }

  Optional<Change> recordChange(MachineSet set) {
    if (isLeftAlone(set)) {
      return Optional.empty();
    }
    CarriedTemplate carried = current(set);
    if (!carried.superseded().isEmpty()
        && cluster.coverage(Kind.MACHINE) instanceof Coverage.Read) {
      carried =
          carried.settled(
              cluster.referrers(set.id(), Machine.class).stream()
                  .filter(machine -> !machine.meta().deleting())
                  .toList(),
              set.id());
    }
    return carried.equals(set.carried())
        ? Optional.empty()
        : Optional.of(new Change.OfCarriedTemplate(set, carried));
  }

  /** The edits that the Machine's spec needs. */
  List<Edit> edits(Machine machine, @Nullable Node node) {
    MachineSet set = setOf(machine, node).orElse(null);
    if (set == null || !(options.lookAhead() || isRecorded(set))) {
      return List.of();
    }
    List<Edit> edits = current(set).editsFor(machine, set.id());
    return options.carryDrift()
        ? Stream.concat(edits.stream(), current(set).driftOf(machine, set.id()).stream()).toList()
        : edits;
  }

  /** What the set declares and the plan leaves out. */
  List<Edit> reportedDrift(Machine machine, Node node) {
    return options.carryDrift()
        ? List.of()
        : setOf(machine, node)
            .map(set -> current(set).driftOf(machine, set.id()))
            .orElse(List.of());
  }

  private boolean isRecorded(MachineSet set) {
    return set.carried() != null && set.carried().template().equals(current(set).template());
  }

  private Optional<MachineSet> setOf(Machine machine, @Nullable Node node) {
    return node != null && node.keys().annotations().containsKey(VENDOR_SYNC)
        ? Optional.empty()
        : cluster.find(machine.owner(), MachineSet.class).filter(set -> !isLeftAlone(set));
  }

  private CarriedTemplate current(MachineSet set) {
    return current.computeIfAbsent(set.id(), unused -> CarriedTemplate.of(set));
  }

  private static boolean isLeftAlone(MachineSet set) {
    return set.paused() || set.meta().deleting();
  }
}
