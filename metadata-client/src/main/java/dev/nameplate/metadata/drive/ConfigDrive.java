package dev.nameplate.metadata.drive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nameplate.metadata.host.Host;
import dev.nameplate.metadata.source.Deadline;
import dev.nameplate.metadata.source.Document;
import dev.nameplate.metadata.source.Unreadable;
import dev.nameplate.metadata.source.Unreadable.Kind;
import dev.nameplate.process.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** A drive in OpenStack's or NoCloud's layout: a folder, an ISO 9660 or FAT image, or a device. */
public final class ConfigDrive {
  private static final int ISO_SIGNATURE_AT = 0x8001;
  private static final int FAT_SIGNATURE_AT = 510;

  private final Path location;
  private final String name;
  private final Deadline deadline;
  private final Map<String, Optional<byte[]>> files = new HashMap<>();

  public ConfigDrive(Path location, Deadline deadline) {
    this(location, location.toString(), deadline);
  }

  private ConfigDrive(Path location, String name, Deadline deadline) {
    this.location = location;
    this.name = name;
    this.deadline = deadline;
  }

  /** Found by its label, which FAT holds in upper case. */
  public static Optional<ConfigDrive> labelled(Host host, String label, Deadline deadline) {
    return Stream.of(label, label.toUpperCase(Locale.ROOT))
        .map(spelling -> "/dev/disk/by-label/" + spelling)
        .filter(host::has)
        .findFirst()
        .map(link -> new ConfigDrive(host.path(link), link, deadline));
  }

  public Optional<Document> metaData() {
    return json("openstack/latest/meta_data.json")
        .or(() -> json("openstack/2012-08-10/meta_data.json"));
  }

  public Document requiredMetaData() {
    return metaData()
        .orElseThrow(
            () -> new Unreadable(Kind.FINAL, this + " has no openstack/latest/meta_data.json"));
  }

  public Optional<Document> json(String path) {
    return read(path).map(content -> Document.json(content, path + " on " + this));
  }

  public Optional<Document> yaml(String path) {
    return read(path).map(content -> Document.yaml(content, path + " on " + this));
  }

  @Override
  public String toString() {
    return "the config drive " + name;
  }

  private Optional<byte[]> read(String path) {
    return files.computeIfAbsent(path, this::load);
  }

  /**
   * The image readers can answer a damaged image with any error or a loop, and a device can hang.
   */
  private Optional<byte[]> load(String path) {
    try {
      return deadline.await(Deadline.start(() -> volume().read(path)));
    } catch (TimeoutException hung) {
      throw new Unreadable(Kind.FINAL, this + " could not be read in time");
    } catch (ExecutionException error) {
      throw error.getCause() instanceof Unreadable known
          ? known
          : new Unreadable(Kind.FINAL, "cannot read " + this + ": " + Failure.reason(error));
    }
  }

  private Volume volume() throws IOException {
    if (Files.isDirectory(location)) {
      return this::fromFolder;
    }
    byte[] start;
    try (InputStream in = Files.newInputStream(location)) {
      start = Arrays.copyOf(in.readNBytes(ISO_SIGNATURE_AT + 5), ISO_SIGNATURE_AT + 5);
    }
    if (new String(start, ISO_SIGNATURE_AT, 5, UTF_8).equals("CD001")) {
      return new IsoVolume(location);
    }
    if (start[FAT_SIGNATURE_AT] == 0x55 && start[FAT_SIGNATURE_AT + 1] == (byte) 0xaa) {
      return new FatVolume(location);
    }
    throw new IOException("it is neither a folder nor an ISO 9660 or FAT image");
  }

  private Optional<byte[]> fromFolder(String path) throws IOException {
    try (InputStream in = Files.newInputStream(location.resolve(path))) {
      return Optional.of(Document.limited(in, path + " on " + this));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    }
  }
}
