package dev.nameplate.core.cluster;

import java.util.Comparator;

/** Names one object. The namespace is empty for a cluster-scoped one. */
public record ObjectId(Kind kind, String namespace, String name) implements Comparable<ObjectId> {
  private static final Comparator<ObjectId> ORDER =
      Comparator.comparing(ObjectId::kind)
          .thenComparing(ObjectId::namespace)
          .thenComparing(ObjectId::name);

  public static ObjectId node(String name) {
    return new ObjectId(Kind.NODE, "", name);
  }

  public static ObjectId policy(String name) {
    return new ObjectId(Kind.POLICY, "", name);
  }

  /** Another object of the same namespace. */
  public ObjectId sibling(Kind otherKind, String otherName) {
    return new ObjectId(otherKind, namespace, otherName);
  }

  /** {@code namespace/name}, or the name alone. */
  public String path() {
    return namespace.isEmpty() ? name : namespace + "/" + name;
  }

  @Override
  public int compareTo(ObjectId other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return kind.label() + "/" + path();
  }
}
