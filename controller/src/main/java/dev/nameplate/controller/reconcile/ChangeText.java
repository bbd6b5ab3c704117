package dev.nameplate.controller.reconcile;

import dev.nameplate.cluster.api.Patches;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.plan.Change;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A change, for the log. */
final class ChangeText {
  private ChangeText() {}

  static String of(Change change) {
    if (change instanceof Change.OfNode node) {
      return keys(node.providerId(), node.edits());
    }
    if (change instanceof Change.OfMachine machine) {
      return keys(machine.providerId(), machine.edits());
    }
    if (change instanceof Change.OfNodeRef ref) {
      return "set nodeRef to " + ref.node().name();
    }
    if (change instanceof Change.Approval approval) {
      return "approve for "
          + approval.request().nodeName()
          + ", on the word of "
          + approval.witness();
    }
    return "patch " + Patches.of(change, Instant.EPOCH);
  }

  private static String keys(@Nullable ProviderId id, List<Edit> edits) {
    StringJoiner text = new StringJoiner(", ");
    if (id != null) {
      text.add("set providerID " + id);
    }
    edits.forEach(edit -> text.add(edit.toString()));
    return text.toString();
  }
}
