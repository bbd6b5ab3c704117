package dev.nameplate.metadata.drive;

import de.waldheinz.fs.BlockDevice;
import de.waldheinz.fs.FsDirectory;
import de.waldheinz.fs.FsDirectoryEntry;
import de.waldheinz.fs.FsFile;
import de.waldheinz.fs.ReadOnlyException;
import de.waldheinz.fs.fat.FatFileSystem;
import dev.nameplate.metadata.source.Document;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;

/** A FAT image or device. */
record FatVolume(Path image) implements Volume {
  @Override
  public Optional<byte[]> read(String path) throws IOException {
    try (FileChannel channel = FileChannel.open(image)) {
      FsDirectory folder = FatFileSystem.read(new Device(channel), true).getRoot();
      Path file = Path.of(path);
      for (int depth = 0; depth < file.getNameCount() - 1; depth++) {
        FsDirectoryEntry entry = folder.getEntry(file.getName(depth).toString());
        if (entry == null || !entry.isDirectory()) {
          return Optional.empty();
        }
        folder = entry.getDirectory();
      }
      FsDirectoryEntry entry = folder.getEntry(file.getFileName().toString());
      return entry == null || !entry.isFile()
          ? Optional.empty()
          : Optional.of(content(entry.getFile(), path));
    }
  }

  private byte[] content(FsFile file, String path) throws IOException {
    if (file.getLength() > Document.LIMIT_BYTES) {
      throw Document.tooLarge(path + " on " + image);
    }
    byte[] content = new byte[(int) file.getLength()];
    file.read(0, ByteBuffer.wrap(content));
    return content;
  }

  /** The library's own device takes a block device's size to be zero. */
  private record Device(FileChannel channel) implements BlockDevice {
    @Override
    public long getSize() throws IOException {
      return channel.size();
    }

    @Override
    public void read(long offset, ByteBuffer into) throws IOException {
      channel.position(offset);
      while (into.hasRemaining()) {
        if (channel.read(into) < 0) {
          throw new EOFException("it is cut short");
        }
      }
    }

    @Override
    public void write(long offset, ByteBuffer from) {
      throw new ReadOnlyException();
    }

    @Override
    public void flush() {}

    @Override
    public int getSectorSize() {
      return 512;
    }

    @Override
    public void close() {}

    @Override
    public boolean isClosed() {
      return !channel.isOpen();
    }

    @Override
    public boolean isReadOnly() {
      return true;
    }
  }
}
