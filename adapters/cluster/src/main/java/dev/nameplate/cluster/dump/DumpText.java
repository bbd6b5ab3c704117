package dev.nameplate.cluster.dump;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * The documents of a file, without what kubectl and terminals print between them. Lines that are
 * left out keep their line ends, so that positions stay true.
 */
final class DumpText extends Reader {
  private static final int LOOK_AHEAD = 256;
  private static final String LOG_START = "==== START logs for container ";
  private static final String LOG_END = "==== END logs for container ";

  /** None of these can begin a line of kubectl's YAML or JSON. */
  private static final Pattern NOISE =
      Pattern.compile(
          "Warning: |No resources found|[WIE][0-9]{4} [0-9:.]{8}|```|\\$ |Cluster info dumped to ");

  private static final Pattern REFUSAL =
      Pattern.compile(
          "(error: |Error from server|Unable to connect to the server|The connection to the"
              + " server).*");

  private static final Pattern JSON_START = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*[\"}]");

  private final Reader source;
  private final char[] buffer = new char[1 << 13];
  private int next;
  private int end;
  private boolean exhausted;
  private boolean atLineStart = true;
  private boolean dropping;
  private boolean inLog;
  private boolean json;
  private String head = "";
  private long lineLength;
  private long total;
  private long objectStart;

  DumpText(InputStream bytes) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    source = new InputStreamReader(marked, requireNonNullElse(marked.getBOMCharsetName(), "UTF-8"));
  }

  /** The text from the first line of content on, once reading has reached it. */
  String head() {
    return head;
  }

  boolean isJson() {
    return json;
  }

  void objectEnded() {
    objectStart = total;
  }

  long charactersRead() {
    return total;
  }

  boolean isInsideLine() {
    return !atLineStart;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    int count = 0;
    while (count < length && fill()) {
      if (atLineStart) {
        beginLine();
      }
      int stop = next;
      int limit = Math.min(end, next + length - count);
      while (stop < limit && buffer[stop] != '\n') {
        stop++;
      }
      boolean lineEnds = stop < limit;
      if (inLog && endsLog(stop)) {
        inLog = false;
      }
      if (!dropping) {
        System.arraycopy(buffer, next, into, offset + count, stop - next);
        count += stop - next;
        lineLength += stop - next;
      }
      total += stop - next;
      next = stop;
      checkLimits();
      if (lineEnds) {
        into[offset + count++] = buffer[next++];
        total++;
        lineLength = 0;
        atLineStart = true;
      }
    }
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private void beginLine() throws DumpFault {
    atLineStart = false;
    dropping = inLog;
    // Files that were joined keep their byte-order marks.
    if (buffer[next] == '\ufeff' && next + 1 < end) {
      next++;
    }
    if (inLog || (buffer[next] == ' ' && !head.isEmpty())) {
      return;
    }
    String start = new String(buffer, next, Math.min(LOOK_AHEAD, end - next));
    Matcher refusal = REFUSAL.matcher(start);
    if (refusal.lookingAt()) {
      throw new DumpFault(
          "it holds kubectl's error (" + refusal.group() + "); save the dump again");
    }
    inLog = start.startsWith(LOG_START);
    dropping = inLog || NOISE.matcher(start).lookingAt() || (json && start.startsWith("---"));
    if (head.isEmpty() && !dropping && !start.lines().findFirst().orElse("").isBlank()) {
      head = start;
      json = JSON_START.matcher(head).lookingAt();
    }
  }

  /** A log that lacks its last line end has the marker in the middle of a line. */
  private boolean endsLog(int stop) {
    int seen = Math.min(end, stop + LOG_END.length());
    int at = new String(buffer, next, seen - next).indexOf(LOG_END);
    return at >= 0 && next + at < stop;
  }

  private void checkLimits() throws DumpFault {
    if (dropping) {
      objectEnded();
    }
    if (!json && lineLength > Limits.YAML_LINE_CHARACTERS) {
      throw new DumpFault(
          "a line is longer than the limit of 2 MiB for YAML; save the dump with -o json");
    }
    if (total - objectStart > Limits.OBJECT_CHARACTERS) {
      throw new DumpFault(
          "one object is larger than the limit of 16 MiB; check that it is the right file");
    }
    if (total > Limits.FILE_BYTES) {
      throw tooLarge();
    }
  }

  static DumpFault tooLarge() {
    return new DumpFault(
        "it is larger than the limit of 8 GiB; save only the kinds that 'nameplate audit --help'"
            + " lists");
  }

  private boolean fill() throws IOException {
    if (end - next < LOOK_AHEAD && !exhausted) {
      System.arraycopy(buffer, next, buffer, 0, end - next);
      end -= next;
      next = 0;
      while (end < LOOK_AHEAD && !exhausted) {
        int count = source.read(buffer, end, buffer.length - end);
        exhausted = count < 0;
        end += Math.max(0, count);
      }
    }
    return next < end;
  }
}
