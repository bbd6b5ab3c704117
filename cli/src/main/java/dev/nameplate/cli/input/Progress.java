package dev.nameplate.cli.input;

import dev.nameplate.cluster.Resource;
import dev.nameplate.process.Invocation;
import java.util.EnumMap;
import java.util.Map;

/** One line on a terminal that counts the objects read so far. Elsewhere it prints nothing. */
final class Progress implements AutoCloseable {
  private static final String WIPE = "\r\u001b[K";

  private final Invocation invocation;
  private final Map<Resource, Integer> counts = new EnumMap<>(Resource.class);
  private boolean closed;

  Progress(Invocation invocation) {
    this.invocation = invocation;
    this.closed = !invocation.onTerminal() || invocation.variable("TERM").orElse("").equals("dumb");
  }

  void update(Resource resource, int count) {
    if (!closed) {
      counts.put(resource, count);
      int total = counts.values().stream().mapToInt(Integer::intValue).sum();
      invocation.err().append(WIPE + "reading the cluster: " + total + " objects").flush();
    }
  }

  @Override
  public void close() {
    if (!closed) {
      invocation.err().append(WIPE).flush();
    }
    closed = true;
  }
}
