package dev.nameplate.core.cluster;

/** Names one object. The namespace is empty for a cluster-scoped one. */
public record ObjectId(Kind kind, String namespace, String name) implements Comparable<ObjectId> {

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
    if (kind != other.kind) {
      return kind.compareTo(other.kind);
    }
    return namespace.equals(other.namespace)
        ? name.compareTo(other.name)
        : namespace.compareTo(other.namespace);
  }

  @Override
  public String toString() {
    return kind.label() + "/" + path();
  }
}
