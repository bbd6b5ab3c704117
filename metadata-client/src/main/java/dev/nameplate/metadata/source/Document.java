package dev.nameplate.metadata.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.nameplate.core.identity.Instance;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.metadata.source.Unreadable.Kind;
import dev.nameplate.process.Failure;
import dev.nameplate.process.YamlTree;
import java.io.IOException;
import java.io.InputStream;

/**
 * A JSON or YAML answer from a platform. Messages quote single fields only: the rest may be secret.
 */
public record Document(JsonNode tree, String source) {
  public static final int LIMIT_BYTES = 1 << 20;
  public static final String UUID_FORM = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

  private static final ObjectReader JSON =
      new ObjectMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(50).build())
                  .build())
          .reader()
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  public static Document json(byte[] content, String source) {
    try {
      return mapping(JSON.readTree(content), source, "JSON");
    } catch (IOException error) {
      throw notA("JSON", source);
    }
  }

  public static Document yaml(byte[] content, String source) {
    return mapping(yamlTree(content, source), source, "YAML");
  }

  static JsonNode yamlTree(byte[] content, String source) {
    try {
      return YamlTree.ofForeign(source, new String(content, UTF_8));
    } catch (Failure error) {
      throw notA("YAML", source);
    }
  }

  /** The text at a path such as {@code compute/vmId}; empty if there is none. */
  public String text(String path) {
    JsonNode value = tree.at("/" + path);
    return value.isValueNode() && !value.isNull() ? value.asText() : "";
  }

  public Sourced<String> required(String path, String form) {
    return checked(new Sourced<>(text(path), source), path, form);
  }

  /** An identifying value must have its platform's form: none is repaired. */
  public static Sourced<String> checked(Sourced<String> found, String what, String form) {
    String value = found.value().strip();
    if (value.isEmpty()) {
      throw new Unreadable(Kind.NOT_YET, found.source() + " has no '" + what + "'");
    }
    if (value.length() > 512 || !value.matches(form)) {
      throw new Unreadable(
          Kind.NOT_YET,
          found.source()
              + " gives "
              + Instance.quoted(value)
              + ", which is not a valid '"
              + what
              + "'");
    }
    return found.with(value);
  }

  public Sourced<String> uuid(String path) {
    Sourced<String> found = required(path, UUID_FORM);
    return found.with(
        HardwareUuid.parse(found.value())
            .orElseThrow(
                () ->
                    new Unreadable(
                        Kind.NOT_YET,
                        source + " gives the placeholder " + found.value() + " as '" + path + "'"))
            .value());
  }

  public static byte[] limited(InputStream in, String source) throws IOException {
    byte[] content = in.readNBytes(LIMIT_BYTES + 1);
    if (content.length > LIMIT_BYTES) {
      throw tooLarge(source);
    }
    return content;
  }

  public static Unreadable tooLarge(String source) {
    return new Unreadable(Kind.FINAL, source + " is larger than 1 MiB, which no metadata is");
  }

  private static Document mapping(JsonNode tree, String source, String format) {
    if (!tree.isObject()) {
      throw notA(format, source);
    }
    return new Document(tree, source);
  }

  private static Unreadable notA(String format, String source) {
    return new Unreadable(
        Kind.NOT_YET,
        source
            + " is not a whole "
            + format
            + " document (it may be cut short, or a portal's page)");
  }
}
