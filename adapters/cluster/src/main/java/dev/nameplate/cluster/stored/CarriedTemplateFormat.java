package dev.nameplate.cluster.stored;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.core.keys.CarriedTemplate;
import dev.nameplate.core.keys.Key;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Our annotation on a MachineSet. */
public final class CarriedTemplateFormat {
  public static final String ANNOTATION = "nameplate.dev/carried-template";

  private CarriedTemplateFormat() {}

  public static CarriedTemplate read(String text) {
    String what = "the annotation " + ANNOTATION;
    JsonNode json = StoredJson.parse(text, what);
    StoredJson.requireKnown(json.path("version"), what);
    Map<Key, String> template = new TreeMap<>();
    json.path("template")
        .properties()
        .forEach(entry -> template.put(Key.parse(entry.getKey()), entry.getValue().asText()));
    Map<Key, Set<String>> superseded = new TreeMap<>();
    json.path("superseded")
        .properties()
        .forEach(
            entry ->
                superseded.put(
                    Key.parse(entry.getKey()),
                    entry
                        .getValue()
                        .valueStream()
                        .map(JsonNode::asText)
                        .collect(Collectors.toSet())));
    return new CarriedTemplate(template, superseded);
  }

  public static String write(CarriedTemplate carried) {
    ObjectNode json =
        StoredJson.MAPPER.createObjectNode().put("version", Integer.parseInt(StoredJson.VERSION));
    ObjectNode template = json.putObject("template");
    new TreeMap<>(carried.template()).forEach((key, value) -> template.put(key.toString(), value));
    ObjectNode superseded = json.putObject("superseded");
    new TreeMap<>(carried.superseded())
        .forEach(
            (key, values) ->
                new TreeSet<>(values).forEach(superseded.putArray(key.toString())::add));
    return json.toString();
  }
}
