package dev.nameplate.cli.fix;

import dev.nameplate.cluster.stored.CarriedTemplateFormat;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.plan.Change;
import dev.nameplate.core.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One patch, as the journal remembers it.
 *
 * @param node the Node that it was made for, or nothing
 * @param consented it was part of a disruptive change that an administrator had consented to
 */
record Write(ObjectId object, String uid, String node, boolean consented, List<Field> fields) {
  static final String PROVIDER_ID = "providerID";
  static final String NODE_REF = "nodeRef";
  static final String TEMPLATE_RECORD = "templateRecord";

  /**
   * @param name one of the constants, or a {@link Key}'s text
   */
  record Field(String name, @Nullable String before, @Nullable String after) {
    Field reversed() {
      return new Field(name, /* before= */ after, /* after= */ before);
    }

    boolean isKey() {
      return !Set.of(PROVIDER_ID, NODE_REF, TEMPLATE_RECORD).contains(name);
    }
  }

  static Write of(Change change, Plan plan, Cluster cluster) {
    ClusterObject object = cluster.find(change.object(), ClusterObject.class).orElseThrow();
    List<Field> fields = new ArrayList<>();
    providerId(change).ifPresent(id -> fields.add(new Field(PROVIDER_ID, null, id.value())));
    edits(change)
        .forEach(edit -> fields.add(new Field(edit.key().toString(), edit.from(), edit.to())));
    if (change instanceof Change.OfNodeRef ref) {
      fields.add(
          new Field(
              NODE_REF,
              valueOf(NODE_REF, object),
              ref.node().name() + "/" + ref.node().meta().uid()));
    } else if (change instanceof Change.OfCarriedTemplate record) {
      fields.add(
          new Field(
              TEMPLATE_RECORD,
              valueOf(TEMPLATE_RECORD, object),
              CarriedTemplateFormat.write(record.carried())));
    }
    return new Write(
        object.id(),
        object.meta().uid(),
        plan.subject().kind() == Kind.NODE ? plan.subject().name() : "",
        plan.disruption() == Plan.Disruption.INCLUDED,
        fields);
  }

  /** What the object has now in a field of the journal. */
  static @Nullable String valueOf(String field, ClusterObject object) {
    if (object instanceof MachineSet set) {
      return set.carried() == null ? null : CarriedTemplateFormat.write(set.carried());
    }
    if (object instanceof Machine machine) {
      return switch (field) {
        case PROVIDER_ID -> Objects.toString(machine.providerId(), null);
        case NODE_REF ->
            machine.nodeRef() == null
                ? null
                : machine.nodeRef().name() + "/" + machine.nodeRef().uid();
        default -> machine.declared().get(Key.parse(field));
      };
    }
    Node node = (Node) object;
    return field.equals(PROVIDER_ID)
        ? Objects.toString(node.providerId(), null)
        : node.keys().get(Key.parse(field));
  }

  static Optional<ProviderId> providerId(Change change) {
    if (change instanceof Change.OfNode node) {
      return Optional.ofNullable(node.providerId());
    }
    return change instanceof Change.OfMachine machine
        ? Optional.ofNullable(machine.providerId())
        : Optional.empty();
  }

  static List<Edit> edits(Change change) {
    if (change instanceof Change.OfNode node) {
      return node.edits();
    }
    return change instanceof Change.OfMachine machine ? machine.edits() : List.of();
  }
}
