package dev.nameplate.cluster.dump;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;

/**
 * A streaming YAML parser that expands aliases. Jackson's plain one gives an alias's name as its
 * value, and its replaying one drops an alias inside an anchor.
 */
final class AliasedYaml extends YAMLParser {
  private record Anchor(String name, int start, int depth) {}

  private final LongSupplier charactersRead;
  private final List<Event> recorded = new ArrayList<>();
  private final Deque<Anchor> open = new ArrayDeque<>();
  private final Map<String, int[]> spans = new HashMap<>();
  private int depth;
  private int replayNext;
  private int replayEnd;
  private long replayed;

  AliasedYaml(IOContext context, Reader text, LongSupplier charactersRead) {
    super(context, 0, YAMLParser.Feature.collectDefaults(), options(), null, text);
    this.charactersRead = charactersRead;
  }

  private static LoaderOptions options() {
    LoaderOptions options = new LoaderOptions();
    // One List of all Nodes is one document.
    options.setCodePointLimit(Integer.MAX_VALUE);
    return options;
  }

  @Override
  protected @Nullable Event getEvent() throws IOException {
    Event event = replayNext < replayEnd ? recorded.get(replayNext++) : fromText();
    if (event == null) {
      return null;
    }
    if (event instanceof CollectionStartEvent) {
      depth++;
    } else if (event instanceof CollectionEndEvent) {
      depth--;
    }
    if (!open.isEmpty()) {
      recorded.add(event);
      if (open.element().depth() == depth) {
        Anchor anchor = open.pop();
        spans.put(anchor.name(), new int[] {anchor.start(), recorded.size()});
      }
    }
    return event;
  }

  /** Every value but null is read as text, so finding its YAML type would be wasted. */
  @Override
  protected JsonToken _decodeScalar(ScalarEvent scalar) throws IOException {
    if (scalar.getTag() != null || scalar.getValue().length() <= "null".length()) {
      return super._decodeScalar(scalar);
    }
    _textValue = scalar.getValue();
    return JsonToken.VALUE_STRING;
  }

  private @Nullable Event fromText() throws IOException {
    Event event = super.getEvent();
    if (event instanceof AliasEvent alias) {
      int[] span = spans.get(alias.getAnchor());
      if (span == null) {
        throw new DumpFault(
            "the alias *" + alias.getAnchor() + " has no anchor before it; correct the file");
      }
      replayed += span[1] - span[0];
      if (replayed > Limits.ALIASED_VALUES + charactersRead.getAsLong()) {
        throw new DumpFault("its aliases expand past the limit; save the dump with -o json");
      }
      replayNext = span[0] + 1;
      replayEnd = span[1];
      return recorded.get(span[0]);
    }
    if (event instanceof ScalarEvent scalar && scalar.isPlain() && scalar.getValue().equals("<<")) {
      throw new DumpFault(
          "merge keys (<<) are not read; write the keys out, or save the dump with kubectl");
    }
    if (event instanceof NodeEvent node && node.getAnchor() != null) {
      open.push(new Anchor(node.getAnchor(), recorded.size(), depth));
    }
    return event;
  }
}
