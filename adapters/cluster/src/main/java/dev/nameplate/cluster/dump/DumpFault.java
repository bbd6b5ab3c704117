package dev.nameplate.cluster.dump;

import java.io.IOException;

/** What is wrong with a file of a dump, in words for the user. */
final class DumpFault extends IOException {
  DumpFault(String cause) {
    super(cause);
  }
}
