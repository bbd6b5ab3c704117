package dev.nameplate.process;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a small file that a person saved. Every way it can fail is bad input. */
public final class UserFile {
  /** Far above any configuration or credentials file. */
  public static final int LIMIT_BYTES = 1 << 20;

  private UserFile() {}

  public static byte[] bytes(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return bytes(in, file.toString());
    } catch (IOException error) {
      throw Failure.badInput(
          "cannot read "
              + file
              + ": "
              + Failure.reason(error)
              + "; check the path and its permissions",
          error);
    }
  }

  public static byte[] bytes(InputStream in, String name) throws IOException {
    byte[] content = in.readNBytes(LIMIT_BYTES + 1);
    if (content.length > LIMIT_BYTES) {
      throw Failure.badInput(name + " is larger than 1 MiB; check that it is the right file");
    }
    return content;
  }

  /** The text, in UTF-8 or as its byte-order mark says, with LF line ends. */
  public static String text(Path file) {
    return text(bytes(file), file.toString());
  }

  public static String text(byte[] content, String name) {
    StringWriter text = new StringWriter();
    try (Reader reader = new UnicodeReader(new ByteArrayInputStream(content))) {
      reader.transferTo(text);
    } catch (CharacterCodingException error) {
      throw Failure.badInput(name + " is not UTF-8 text; save it as UTF-8", error);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
    return text.toString().replace("\r\n", "\n");
  }
}
