package dev.nameplate.cluster.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.core.cluster.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How an answer's bytes become slim trees. Its Content-Type says which applies. */
sealed interface Encoding permits JsonEncoding, ProtobufEncoding {
  String JSON = "application/json";
  String PROTOBUF = "application/vnd.kubernetes.protobuf";

  /** The object of an ERROR is a Status. */
  record Event(String type, JsonNode object) {}

  /**
   * An Accept header. JSON comes last, for a server or proxy that has nothing better.
   *
   * @param view a kind of {@code meta.k8s.io} to get in place of the whole object, or nothing
   */
  static String accepting(boolean protobuf, String view) {
    String as = view.isEmpty() ? "" : ";as=" + view + ";g=meta.k8s.io;v=v1";
    return (protobuf ? PROTOBUF + as + "," : "") + (as.isEmpty() ? "" : JSON + as + ",") + JSON;
  }

  static Encoding of(@Nullable String contentType) {
    return contentType != null && contentType.startsWith(PROTOBUF)
        ? new ProtobufEncoding()
        : new JsonEncoding();
  }

  /** The answer to a write, with at least its UID and resourceVersion. */
  JsonNode written(byte[] body) throws IOException;

  JsonNode status(byte[] body) throws IOException;

  /** Hands over a list's items as they arrive, and returns its metadata. */
  JsonNode page(InputStream body, Kind kind, Consumer<JsonNode> items) throws IOException;

  /** Hands over a watch's events until it ends. */
  void events(InputStream body, Kind kind, Consumer<Event> events) throws IOException;
}
