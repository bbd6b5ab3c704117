package dev.nameplate.core.keys;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The labels, annotations and taints of a Node, or those declared for one. Declared ones may be
 * illegal.
 */
public record Keys(
    Map<String, String> labels, Map<String, String> annotations, List<ListedTaint> taints) {
  public static final Keys NONE = new Keys(Map.of(), Map.of(), List.of());

  /** An entry of a taint list, whole, because a patch has to send the whole list back. */
  public record ListedTaint(String key, String value, String effect, String timeAdded) {
    Key slot() {
      return new Key(Key.Type.TAINT, key + ":" + effect);
    }
  }

  public Keys {
    labels = Map.copyOf(labels);
    annotations = Map.copyOf(annotations);
    taints = List.copyOf(taints);
  }

  public @Nullable String get(Key key) {
    return switch (key.type()) {
      case LABEL -> labels.get(key.name());
      case ANNOTATION -> annotations.get(key.name());
      case TAINT -> {
        for (ListedTaint taint : taints) {
          if (key.name().startsWith(taint.key()) && taint.slot().equals(key)) {
            yield taint.value();
          }
        }
        yield null;
      }
    };
  }

  public SortedMap<Key, String> entries() {
    SortedMap<Key, String> entries = new TreeMap<>();
    labels.forEach((name, value) -> entries.put(Key.label(name), value));
    annotations.forEach((name, value) -> entries.put(Key.annotation(name), value));
    taints.forEach(taint -> entries.putIfAbsent(taint.slot(), taint.value()));
    return entries;
  }

  public Keys after(List<Edit> edits) {
    if (edits.isEmpty()) {
      return this;
    }
    Map<String, String> newLabels = new HashMap<>(labels);
    Map<String, String> newAnnotations = new HashMap<>(annotations);
    List<ListedTaint> newTaints = new ArrayList<>(taints);
    for (Edit edit : edits) {
      Key key = edit.key();
      String to = edit.to();
      if (key.type() == Key.Type.TAINT) {
        newTaints.removeIf(taint -> taint.slot().equals(key));
        if (to != null) {
          newTaints.add(new ListedTaint(key.taintKey(), to, key.taintEffect(), ""));
        }
      } else {
        (key.type() == Key.Type.LABEL ? newLabels : newAnnotations)
            .compute(key.name(), (name, old) -> to);
      }
    }
    return new Keys(newLabels, newAnnotations, newTaints);
  }
}
