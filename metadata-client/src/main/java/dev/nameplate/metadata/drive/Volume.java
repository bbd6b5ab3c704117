package dev.nameplate.metadata.drive;

import java.io.IOException;
import java.util.Optional;

/** The files on a config drive, which is read in place and never mounted. */
interface Volume {
  Optional<byte[]> read(String path) throws IOException;
}
