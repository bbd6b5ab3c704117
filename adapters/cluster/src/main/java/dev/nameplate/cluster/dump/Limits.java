package dev.nameplate.cluster.dump;

/** The most that a dump may hold. Each is far above what an API server can store or print. */
final class Limits {
  /** etcd stores at most 1.5 MiB of an object; indentation multiplies that. */
  static final int OBJECT_CHARACTERS = 16 << 20;

  /** The YAML library's cost for one unbroken value is the square of its length. */
  static final int YAML_LINE_CHARACTERS = 2 << 20;

  static final int NESTING = 200;
  static final int OBJECTS = 1_000_000;
  static final int FILES = 1_000_000;
  static final long FILE_BYTES = 8L << 30;

  /** Aliases may repeat this many values, and one more for each character of the file. */
  static final int ALIASED_VALUES = 100_000;

  private Limits() {}
}
