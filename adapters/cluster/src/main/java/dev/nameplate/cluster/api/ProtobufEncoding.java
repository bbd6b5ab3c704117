package dev.nameplate.cluster.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.nameplate.cluster.read.SlimMessage;
import dev.nameplate.core.cluster.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/**
 * The built-in kinds' binary encoding. The server writes it several times faster than JSON, and a
 * Node's images are skipped in one step.
 */
record ProtobufEncoding() implements Encoding {
  /** {@code k8s\0}, as a little-endian number. */
  private static final int MAGIC = 0x0073386b;

  private static final int ENVELOPE_CONTENT = 2;
  private static final int LIST_METADATA = 1;
  private static final int LIST_ITEM = 2;
  private static final int EVENT_TYPE = 1;
  private static final int EVENT_OBJECT = 2;
  private static final int OBJECT_BYTES = 1;

  @Override
  public JsonNode written(byte[] body) throws IOException {
    return SlimMessage.WRITTEN.read(content(CodedInputStream.newInstance(body)));
  }

  @Override
  public JsonNode status(byte[] body) throws IOException {
    return SlimMessage.STATUS.read(content(CodedInputStream.newInstance(body)));
  }

  @Override
  public JsonNode page(InputStream body, Kind kind, Consumer<JsonNode> items) throws IOException {
    SlimMessage item = message(kind);
    CodedInputStream in = content(CodedInputStream.newInstance(body));
    int outer = in.pushLimit(in.readRawVarint32());
    JsonNode metadata = SlimMessage.LIST_METADATA.read(at(LIST_METADATA, in));
    while (seek(LIST_ITEM, in)) {
      items.accept(item.read(in));
    }
    SlimMessage.leave(in, outer);
    return metadata;
  }

  /** Each event follows its length, as four big-endian bytes. */
  @Override
  public void events(InputStream body, Kind kind, Consumer<Event> events) throws IOException {
    SlimMessage object = message(kind);
    CodedInputStream in = CodedInputStream.newInstance(body);
    while (!in.isAtEnd()) {
      int outer = in.pushLimit(Integer.reverseBytes(in.readFixed32()));
      String type = at(EVENT_TYPE, in).readString();
      at(EVENT_OBJECT, in).readRawVarint32();
      at(OBJECT_BYTES, in).readRawVarint32();
      JsonNode tree = (type.equals("ERROR") ? SlimMessage.STATUS : object).read(content(in));
      in.skipRawBytes(in.getBytesUntilLimit());
      in.popLimit(outer);
      in.resetSizeCounter();
      events.accept(new Event(type, tree));
    }
  }

  private static SlimMessage message(Kind kind) throws IOException {
    return SlimMessage.of(kind)
        .orElseThrow(() -> new InvalidProtocolBufferException("it was not asked for"));
  }

  /** Goes into the envelope, which names the object's kind. */
  private static CodedInputStream content(CodedInputStream in) throws IOException {
    if (in.readFixed32() != MAGIC) {
      throw new InvalidProtocolBufferException("it has no envelope");
    }
    return at(ENVELOPE_CONTENT, in);
  }

  private static CodedInputStream at(int field, CodedInputStream in) throws IOException {
    if (!seek(field, in)) {
      throw new InvalidProtocolBufferException("it lacks field " + field);
    }
    return in;
  }

  private static boolean seek(int field, CodedInputStream in) throws IOException {
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      if (WireFormat.getTagFieldNumber(tag) == field) {
        return true;
      }
      in.skipField(tag);
    }
    return false;
  }
}
