package dev.nameplate.core.cluster;

/** How much we know of one kind of object. */
public sealed interface Coverage {
  Coverage READ = new Read();
  Coverage NOT_INSTALLED = new NotInstalled();

  /** Every object of the kind is known. */
  record Read() implements Coverage {}

  /** The cluster has no such API, or the feature that reads it is off. */
  record NotInstalled() implements Coverage {}

  record Unknown(String reason) implements Coverage {}
}
