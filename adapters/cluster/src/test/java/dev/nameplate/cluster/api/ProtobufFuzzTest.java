package dev.nameplate.cluster.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.nameplate.cluster.read.ObjectReader;
import dev.nameplate.core.cluster.Kind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever the bytes, a list or watch gives objects, or fails as an answer that is cut short does.
 */
@Tag("fuzz")
class ProtobufFuzzTest {
  static Stream<byte[]> seeds() {
    ByteString pair = message(Map.of(1, text("Ready"), 2, text("True")));
    ByteString time = ByteString.copyFrom(new byte[] {8, 1});
    ByteString node =
        message(
            Map.of(
                1, message(Map.of(1, text("worker"), 8, time, 11, pair)),
                2,
                    message(
                        Map.of(
                            3,
                            text("openstack:///a"),
                            5,
                            message(Map.of(1, text("key"), 4, time)))),
                3, message(Map.of(4, pair, 5, pair, 7, pair))));
    ByteString event = message(Map.of(1, text("ADDED"), 2, message(Map.of(1, enveloped(node)))));
    return Stream.of(
        enveloped(message(Map.of(1, pair, 2, node))).toByteArray(),
        ByteBuffer.allocate(4 + event.size())
            .putInt(event.size())
            .put(event.toByteArray())
            .array());
  }

  @MethodSource("seeds")
  @FuzzTest
  void read(byte[] body) {
    Encoding encoding = new ProtobufEncoding();
    for (Kind kind : List.of(Kind.NODE, Kind.POD, Kind.CERTIFICATE_REQUEST)) {
      Consumer<JsonNode> reader = object -> ObjectReader.read(object, kind);
      assertThat(catchThrowable(() -> encoding.page(new ByteArrayInputStream(body), kind, reader)))
          .matches(ProtobufFuzzTest::isNoCrash);
      assertThat(
              catchThrowable(
                  () ->
                      encoding.events(
                          new ByteArrayInputStream(body),
                          kind,
                          event -> reader.accept(event.object()))))
          .matches(ProtobufFuzzTest::isNoCrash);
    }
  }

  private static boolean isNoCrash(Throwable thrown) {
    return thrown == null || thrown instanceof IOException;
  }

  private static ByteString enveloped(ByteString object) {
    return text("k8s\0").concat(message(Map.of(2, object)));
  }

  private static ByteString text(String text) {
    return ByteString.copyFromUtf8(text);
  }

  private static ByteString message(Map<Integer, ByteString> fields) {
    UnknownFieldSet.Builder message = UnknownFieldSet.newBuilder();
    fields.forEach(message::mergeLengthDelimitedField);
    return message.build().toByteString();
  }
}
