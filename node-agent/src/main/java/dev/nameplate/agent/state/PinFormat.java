package dev.nameplate.agent.state;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.core.identity.Pin;
import dev.nameplate.core.identity.Placement;
import dev.nameplate.core.identity.Platform;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.core.node.IpAddress;
import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.NodeName;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.metadata.source.Document;
import dev.nameplate.process.Failure;
import dev.nameplate.process.JsonOutput;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code identity.json}. Whatever is read from it is checked again, since it goes to kubelet. */
final class PinFormat {
  static final int VERSION = 1;

  private PinFormat() {}

  static String write(Pin pin) {
    ObjectNode json =
        JsonOutput.object().put("version", VERSION).put("platform", pin.platform().id());
    BiConsumer<String, @Nullable Object> known =
        (key, value) ->
            Optional.ofNullable(value).ifPresent(present -> json.put(key, present.toString()));
    known.accept("instanceId", pin.instanceId());
    known.accept("seenAs", pin.seenAs());
    known.accept("smbiosUuid", pin.hardware());
    known.accept("nodeName", pin.nodeName());
    known.accept("providerId", pin.providerId());
    Stream.of(Placement.values())
        .forEach(kind -> known.accept(kind.field(), pin.placement().get(kind)));
    new TreeMap<>(pin.labels()).forEach(json.putObject("labels")::put);
    pin.nodeIps().stream().map(IpAddress::value).forEach(json.putArray("nodeIps")::add);
    return JsonOutput.text(json);
  }

  /**
   * @throws IllegalArgumentException if it is damaged
   */
  static Pin read(Document json) {
    int version = json.tree().path("version").asInt();
    if (version > VERSION) {
      throw Failure.badInput(
          json.source()
              + " has format "
              + version
              + ", and this agent reads only format "
              + VERSION
              + "; install the newer agent again, or remove that file");
    }
    require(version == VERSION);
    Map<Placement, String> placement = new EnumMap<>(Placement.class);
    Stream.of(Placement.values())
        .forEach(kind -> field(json, kind.field()).ifPresent(value -> placement.put(kind, value)));
    Map<String, String> labels = new TreeMap<>();
    json.tree()
        .path("labels")
        .properties()
        .forEach(label -> labels.put(label.getKey(), label.getValue().asText()));
    require(
        labels.keySet().stream().allMatch(key -> Labels.isKey(key) && !Labels.isProtected(key)));
    require(
        Stream.concat(labels.values().stream(), placement.values().stream())
            .allMatch(Labels::isValue));
    return new Pin(
        Platform.valueOf(json.text("platform").toUpperCase(Locale.ROOT)),
        field(json, "instanceId").orElse(null),
        field(json, "seenAs").orElse(null),
        field(json, "smbiosUuid").map(HardwareUuid::new).orElse(null),
        new NodeName(json.text("nodeName")),
        field(json, "providerId").map(ProviderId::checked).orElse(null),
        placement,
        labels,
        json.tree()
            .path("nodeIps")
            .valueStream()
            .map(ip -> IpAddress.parse(ip.asText()).orElseThrow(IllegalArgumentException::new))
            .toList());
  }

  private static Optional<String> field(Document json, String key) {
    String value = json.text(key);
    require(value.chars().noneMatch(Character::isISOControl));
    return Optional.of(value).filter(text -> !text.isEmpty());
  }

  private static void require(boolean sound) {
    if (!sound) {
      throw new IllegalArgumentException("damaged state");
    }
  }
}
