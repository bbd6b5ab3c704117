package dev.nameplate.core.identity;

/** A value, and where it came from in words for the operator. */
public record Sourced<T>(T value, String source) {
  public <U> Sourced<U> with(U other) {
    return new Sourced<>(other, source);
  }

  @Override
  public String toString() {
    return value + " (" + source + ")";
  }
}
