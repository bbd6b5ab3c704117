package dev.nameplate.core.finding;

/** Something that could not be read, and so is neither healthy nor gone. */
public record NotChecked(String what, String reason) {}
