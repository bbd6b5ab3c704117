package dev.nameplate.cli.explain;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.core.audit.Chain;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.link.Candidate;
import dev.nameplate.process.JsonOutput;
import java.util.Locale;

/** An explanation as JSON. */
final class ExplanationJson {
  private ExplanationJson() {}

  static ObjectNode of(Explanation explanation) {
    ObjectNode json = JsonOutput.object();
    explanation
        .chain()
        .firstBroken()
        .ifPresent(step -> json.put("firstBroken", step.stage().label()));
    ArrayNode steps = json.putArray("steps");
    for (Chain.Step step : explanation.chain().steps()) {
      ObjectNode entry =
          steps
              .addObject()
              .put("stage", step.stage().label())
              .put("state", step.state().id())
              .put("note", step.note());
      step.objects().stream().map(ObjectId::toString).forEach(entry.putArray("objects")::add);
      explanation.at(step).facts().forEach(entry.putArray("facts")::add);
      ArrayNode evidence = entry.putArray("evidence");
      for (Candidate candidate : explanation.at(step).candidates()) {
        candidate
            .evidence()
            .forEach(
                item ->
                    evidence
                        .addObject()
                        .put("object", candidate.id().toString())
                        .put("weight", Explanation.weight(item))
                        .put("text", item.toString()));
      }
    }
    ArrayNode keys = json.putArray("keys");
    explanation
        .keys()
        .forEach(
            key ->
                keys.addObject()
                    .put("type", key.key().type().noun())
                    .put("key", key.key().name())
                    .put("value", key.value())
                    .put("presence", key.presence().name().toLowerCase(Locale.ROOT))
                    .put("origin", key.origin()));
    return json;
  }
}
