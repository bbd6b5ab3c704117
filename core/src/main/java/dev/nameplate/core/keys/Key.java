package dev.nameplate.core.keys;

import dev.nameplate.core.node.Labels;
import dev.nameplate.core.node.Taint;
import java.util.Locale;

/** A label, annotation or taint, without its value. A taint's name is {@code key:effect}. */
public record Key(Type type, String name) implements Comparable<Key> {

  public enum Type {
    LABEL,
    ANNOTATION,
    TAINT;

    public String noun() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Key label(String name) {
    return new Key(Type.LABEL, name);
  }

  public static Key annotation(String name) {
    return new Key(Type.ANNOTATION, name);
  }

  public static Key of(Taint taint) {
    return new Key(Type.TAINT, taint.slot());
  }

  /** Reads what {@link #toString} wrote. */
  public static Key parse(String text) {
    int space = text.indexOf(' ');
    return new Key(
        Type.valueOf(text.substring(0, Math.max(space, 0)).toUpperCase(Locale.ROOT)),
        text.substring(space + 1));
  }

  public boolean isProtectedLabel() {
    return type == Type.LABEL && Labels.isProtected(name);
  }

  /** Whether a kubelet is barred from removing it. */
  public boolean isGuarded() {
    return type == Type.TAINT || isProtectedLabel();
  }

  /** Whether the API server would accept it on a Node. */
  public boolean accepts(String value) {
    return switch (type) {
      case LABEL -> Labels.isKey(name) && Labels.isValue(value);
      case ANNOTATION -> Labels.isKey(name.toLowerCase(Locale.ROOT));
      case TAINT -> Taint.isLegal(taintKey(), value, taintEffect());
    };
  }

  /** Such as {@code label tier=gold} or {@code taint gpu=true:NoSchedule}. */
  public String show(String value) {
    if (type != Type.TAINT) {
      return this + "=" + value;
    }
    return value.isEmpty() ? toString() : "taint " + taintKey() + "=" + value + ":" + taintEffect();
  }

  public String taintKey() {
    return name.substring(0, Math.max(0, name.lastIndexOf(':')));
  }

  public String taintEffect() {
    return name.substring(name.lastIndexOf(':') + 1);
  }

  @Override
  public int compareTo(Key other) {
    return type == other.type ? name.compareTo(other.name) : type.compareTo(other.type);
  }

  @Override
  public String toString() {
    return type.noun() + " " + name;
  }
}
