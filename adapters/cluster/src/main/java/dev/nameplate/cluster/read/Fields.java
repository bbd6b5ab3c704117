package dev.nameplate.cluster.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.nameplate.core.cluster.Selector;
import dev.nameplate.core.keys.Keys;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.core.node.WellKnown;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the field types that many kinds share. A field of the wrong shape makes its object
 * malformed.
 */
public final class Fields {
  /**
   * Most texts repeat from object to object. Strings are immutable, so a race only misses a share.
   */
  private static final String[] RECENT = new String[1 << 12];

  /** RFC 3339, and what YAML tools make of it when they write a dump again. */
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .parseLenient()
          .appendOffset("+HH", "Z")
          .toFormatter(Locale.ROOT);

  private Fields() {}

  /** An equal text that was read lately, so that thousands of objects hold one copy. */
  static String shared(String text) {
    int slot = text.hashCode() & (RECENT.length - 1);
    String recent = RECENT[slot];
    if (text.equals(recent)) {
      return recent;
    }
    RECENT[slot] = text;
    return text;
  }

  /** Nothing, if the field is absent. */
  static String text(JsonNode field) {
    if (field.isContainerNode()) {
      throw new IllegalArgumentException("it has a list or map where text belongs");
    }
    return isAbsent(field) ? "" : field.asText();
  }

  /** A text that other objects, or other fields of this one, are likely to hold too. */
  static String common(JsonNode field) {
    return shared(text(field));
  }

  static boolean isAbsent(JsonNode field) {
    return field.isMissingNode() || field.isNull();
  }

  static boolean isTrue(JsonNode field) {
    return text(field).equalsIgnoreCase("true");
  }

  static <T> List<T> list(JsonNode field, Function<JsonNode, T> item) {
    if (!isAbsent(field) && !field.isArray()) {
      throw new IllegalArgumentException("it has something else where a list belongs");
    }
    List<T> items = new ArrayList<>(field.size());
    field.forEach(element -> items.add(item.apply(element)));
    return List.copyOf(items);
  }

  static List<String> texts(JsonNode field) {
    return list(field, Fields::common);
  }

  static Map<String, String> map(JsonNode field) {
    if (isAbsent(field)) {
      return Map.of();
    }
    if (!field.isObject()) {
      throw new IllegalArgumentException("it has something else where a map belongs");
    }
    Map<String, String> map = new HashMap<>();
    field.properties().forEach(entry -> map.put(shared(entry.getKey()), common(entry.getValue())));
    return Map.copyOf(map);
  }

  /** The epoch, if the field is absent. */
  public static Instant time(JsonNode field) {
    if (field instanceof POJONode decoded && decoded.getPojo() instanceof Instant time) {
      return time;
    }
    return isAbsent(field)
        ? Instant.EPOCH
        : OffsetDateTime.parse(field.asText().replace(' ', 'T'), TIME).toInstant();
  }

  static @Nullable ProviderId providerId(JsonNode spec) {
    String id = text(spec.path("providerID"));
    return id.isEmpty() ? null : new ProviderId(id);
  }

  static List<NodeAddress> addresses(JsonNode status) {
    return list(
        status.path("addresses"),
        address -> new NodeAddress(common(address.path("type")), common(address.path("address"))));
  }

  static Keys keys(JsonNode metadata, JsonNode taints) {
    return new Keys(
        map(metadata.path("labels")),
        map(metadata.path("annotations")),
        list(
            taints,
            taint ->
                new Keys.ListedTaint(
                    common(taint.path("key")),
                    common(taint.path("value")),
                    common(taint.path("effect")),
                    text(taint.path("timeAdded")))));
  }

  static boolean hasCondition(JsonNode status, String type) {
    for (JsonNode condition : status.path("conditions")) {
      if (text(condition.path("type")).equals(type) && isTrue(condition.path("status"))) {
        return true;
      }
    }
    return false;
  }

  static JsonNode annotation(JsonNode object, String name) {
    return object.path("metadata").path("annotations").path(name);
  }

  static boolean allowsDisruption(JsonNode object) {
    return isTrue(annotation(object, WellKnown.ALLOW_DISRUPTION))
        || isTrue(object.path("metadata").path("labels").path(WellKnown.ALLOW_DISRUPTION));
  }

  static @Nullable Selector selector(JsonNode field) {
    if (isAbsent(field)) {
      return null;
    }
    List<Selector.Requirement> requirements = new ArrayList<>();
    new TreeMap<>(map(field.path("matchLabels")))
        .forEach(
            (key, value) ->
                requirements.add(
                    new Selector.Requirement(key, Selector.Operator.IN, List.of(value))));
    requirements.addAll(
        list(
            field.path("matchExpressions"),
            expression ->
                new Selector.Requirement(
                    text(expression.path("key")),
                    operator(text(expression.path("operator"))),
                    texts(expression.path("values")))));
    return new Selector(List.copyOf(requirements));
  }

  private static Selector.Operator operator(String name) {
    return switch (name) {
      case "In" -> Selector.Operator.IN;
      case "NotIn" -> Selector.Operator.NOT_IN;
      case "Exists" -> Selector.Operator.EXISTS;
      case "DoesNotExist" -> Selector.Operator.DOES_NOT_EXIST;
      default ->
          throw new IllegalArgumentException(
              "'" + name + "' is not In, NotIn, Exists or DoesNotExist");
    };
  }
}
