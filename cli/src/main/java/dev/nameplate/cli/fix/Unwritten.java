package dev.nameplate.cli.fix;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.nameplate.cli.output.Lines;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.process.Failure;
import java.util.SortedMap;

/** Reports the objects that a run could not write. */
final class Unwritten {
  private Unwritten() {}

  static ArrayNode json(SortedMap<ObjectId, String> reasons) {
    ArrayNode list = JsonNodeFactory.instance.arrayNode();
    reasons.forEach(
        (id, reason) -> list.addObject().put("object", id.toString()).put("reason", reason));
    return list;
  }

  static void failIfAny(SortedMap<ObjectId, String> reasons) {
    if (!reasons.isEmpty()) {
      ObjectId first = reasons.firstKey();
      throw Failure.undecided(
          "could not finish "
              + first
              + (reasons.size() == 1
                  ? ""
                  : " and " + Lines.count(reasons.size() - 1, "other") + " (-o json lists all)")
              + ": "
              + reasons.get(first)
              + "; remove that cause and run it again");
    }
  }
}
