package dev.nameplate.core.finding;

import java.util.Locale;

/** The stable name of a kind of finding. Each domain has an enum of them. */
public interface FindingCode {
  String name();

  /** The code as users see it, such as {@code provider-id-missing}. */
  default String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
