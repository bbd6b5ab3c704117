package dev.nameplate.metadata.drive;

import com.github.stephenc.javaisotools.loopfs.iso9660.Iso9660FileEntry;
import com.github.stephenc.javaisotools.loopfs.iso9660.Iso9660FileSystem;
import dev.nameplate.metadata.source.Document;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Optional;

/**
 * An ISO 9660 image or device. Long names come from Joliet, which Nova, Ironic and KubeVirt write.
 */
record IsoVolume(Path image) implements Volume {
  /** Also ends the walk through a directory that contains itself. */
  private static final int MOST_ENTRIES = 10_000;

  @Override
  public Optional<byte[]> read(String path) throws IOException {
    Iso9660FileSystem iso = new Iso9660FileSystem(image.toFile(), true);
    try {
      Iterator<Iso9660FileEntry> entries = iso.iterator();
      for (int seen = 0; entries.hasNext(); seen++) {
        Iso9660FileEntry entry = entries.next();
        if (seen > MOST_ENTRIES
            || entry.getSize() < 0
            || (entry.isDirectory() && entry.getSize() > Document.LIMIT_BYTES)) {
          throw new IOException("it holds more than any config drive does");
        }
        if (!entry.isDirectory()
            && entry.getPath().replaceFirst("\\.$", "").equalsIgnoreCase(path)) {
          try (InputStream in = iso.getInputStream(entry)) {
            return Optional.of(Document.limited(in, path + " on " + image));
          }
        }
      }
      return Optional.empty();
    } finally {
      iso.close();
    }
  }
}
