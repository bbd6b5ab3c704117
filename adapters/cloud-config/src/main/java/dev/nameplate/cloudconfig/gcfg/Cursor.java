package dev.nameplate.cloudconfig.gcfg;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/**
 * Walks the text by code point. Like gcfg it looks one ahead, so a bad byte is an error as soon as
 * the character before it is taken.
 */
final class Cursor {
  static final int END = -1;

  /** Unwinds to the start of the line. */
  static final class Refused extends RuntimeException {
    final SyntaxError.Kind kind;
    final int offset;

    Refused(SyntaxError.Kind kind, int offset) {
      super(null, null, false, false);
      this.kind = kind;
      this.offset = offset;
    }
  }

  final String text;
  private int offset;
  private int line = 1;

  /** The text stops at the first byte that is not UTF-8, with a NUL in its place. */
  Cursor(byte[] content) {
    CharBuffer decoded = CharBuffer.allocate(content.length + 1);
    if (UTF_8.newDecoder().decode(ByteBuffer.wrap(content), decoded, true).isError()) {
      decoded.put('\0');
    }
    text = decoded.flip().toString();
  }

  int offset() {
    return offset;
  }

  int line() {
    return line;
  }

  int peek() {
    int next = offset < text.length() ? text.codePointAt(offset) : END;
    if (next == 0) {
      throw new Refused(SyntaxError.Kind.ENCODING, offset);
    }
    return next;
  }

  int take() {
    int taken = peek();
    if (taken != END) {
      offset += Character.charCount(taken);
      line += taken == '\n' ? 1 : 0;
      peek();
    }
    return taken;
  }

  String since(int start) {
    return text.substring(start, offset);
  }

  int lineOf(int position) {
    return line - (int) since(position).chars().filter(character -> character == '\n').count();
  }

  /** Moves to the start of a line, unless it is at one that lies past {@code position}. */
  void skipLineOf(int position) {
    if (offset > position && text.charAt(offset - 1) == '\n') {
      return;
    }
    int end = text.indexOf('\n', offset);
    offset = end < 0 ? text.length() : end + 1;
    line++;
  }
}
