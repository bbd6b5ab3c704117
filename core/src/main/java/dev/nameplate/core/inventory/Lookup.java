package dev.nameplate.core.inventory;

/** The cloud's answer about one instance. Only a direct "not found" is {@link Absent}. */
public sealed interface Lookup {
  record Present(Instance instance) implements Lookup {}

  record Absent() implements Lookup {}

  record Unknown(String reason) implements Lookup {}
}
