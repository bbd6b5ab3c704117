package dev.nameplate.cluster.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.stored.CarriedTemplateFormat;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.keys.Key;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.plan.Change;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON merge patch that makes each change. */
public final class Patches {
  private Patches() {}

  /** The URL path that the patch goes to. */
  public static String path(Change change) {
    String subresource = "";
    if (change instanceof Change.Approval) {
      subresource = "/approval";
    } else if (change instanceof Change.OfNodeRef
        || change instanceof Change.OfAddresses
        || change instanceof Change.OfPolicyStatus) {
      subresource = "/status";
    }
    return path(change.object()) + subresource;
  }

  /** The URL path of an object that we may write to. */
  public static String path(ObjectId id) {
    Resource resource = Resource.of(id.kind());
    return resource.path(resource.apiVersions().get(0), id.namespace()) + "/" + id.name();
  }

  public static ObjectNode of(Change change, Instant now) {
    ObjectNode patch = JsonNodeFactory.instance.objectNode();
    String time = now.truncatedTo(ChronoUnit.SECONDS).toString();
    if (change instanceof Change.OfNode node) {
      keys(patch, "/metadata", node.node().keys(), node.edits(), node.providerId());
    } else if (change instanceof Change.OfMachine machine) {
      keys(
          patch,
          "/spec/metadata",
          machine.machine().declared(),
          machine.edits(),
          machine.providerId());
    } else if (change instanceof Change.OfNodeRef ref) {
      patch
          .putObject("status")
          .put("lastUpdated", time)
          .putObject("nodeRef")
          .put("kind", "Node")
          .put("name", ref.node().name())
          .put("uid", ref.node().meta().uid());
    } else if (change instanceof Change.OfAddresses addresses) {
      ArrayNode list = patch.putObject("status").putArray("addresses");
      addresses
          .addresses()
          .forEach(
              address ->
                  list.addObject().put("type", address.type()).put("address", address.address()));
    } else if (change instanceof Change.OfCarriedTemplate carried) {
      patch
          .withObject("/metadata/annotations")
          .put(CarriedTemplateFormat.ANNOTATION, CarriedTemplateFormat.write(carried.carried()));
    } else if (change instanceof Change.OfPolicyStatus policy) {
      ObjectNode status =
          patch
              .putObject("status")
              .put("observedGeneration", policy.status().observedGeneration())
              .put("matched", policy.status().matched());
      policy.status().conflicts().forEach(status.putArray("conflicts")::add);
    } else if (change instanceof Change.Approval approval) {
      patch
          .putObject("status")
          .putArray("conditions")
          .addObject()
          .put("type", "Approved")
          .put("status", "True")
          .put("reason", "NameplateApprove")
          .put("message", approval.witness() + " vouches for this request")
          .put("lastUpdateTime", time);
    }
    return patch;
  }

  /** The patch, made to fail unless its object is still at this resourceVersion. */
  public static ObjectNode onlyAt(String version, ObjectNode patch) {
    if (version.isEmpty()) {
      throw new IllegalStateException("a write needs the resourceVersion that it was planned on");
    }
    patch.withObject("/metadata").put("resourceVersion", version);
    return patch;
  }

  private static void keys(
      ObjectNode patch,
      String metadata,
      Keys before,
      List<Edit> edits,
      @Nullable ProviderId providerId) {
    if (providerId != null) {
      patch.withObject("/spec").put("providerID", providerId.value());
    }
    for (Edit edit : edits) {
      if (edit.key().type() != Key.Type.TAINT) {
        patch
            .withObject(metadata + "/" + edit.key().type().noun() + "s")
            .put(edit.key().name(), edit.to());
      }
    }
    if (edits.stream().anyMatch(edit -> edit.key().type() == Key.Type.TAINT)) {
      ArrayNode list = patch.withObject("/spec").putArray("taints");
      for (Keys.ListedTaint taint : before.after(edits).taints()) {
        ObjectNode json = list.addObject().put("key", taint.key()).put("effect", taint.effect());
        if (!taint.value().isEmpty()) {
          json.put("value", taint.value());
        }
        if (!taint.timeAdded().isEmpty()) {
          json.put("timeAdded", taint.timeAdded());
        }
      }
    }
  }
}
