package dev.nameplate.cluster.api;

import io.fabric8.kubernetes.client.http.AsyncBody;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A response body that keeps arriving while it is parsed, and that gives up on a silent server. */
final class BodyStream extends InputStream implements AsyncBody.Consumer<List<ByteBuffer>> {
  private static final int MOST_CHUNKS = 32;

  private final AtomicBoolean owed = new AtomicBoolean();
  private final BlockingQueue<Optional<ByteBuffer>> chunks = new LinkedBlockingQueue<>();
  private final Duration patience;
  private ByteBuffer current = ByteBuffer.allocate(0);
  private boolean ended;
  private @Nullable AsyncBody body;
  private volatile @Nullable Throwable failure;

  BodyStream(Duration patience) {
    this.patience = patience;
  }

  void start(AsyncBody arriving) {
    body = arriving;
    var unused =
        arriving
            .done()
            .whenComplete(
                (done, error) -> {
                  failure = error;
                  chunks.add(Optional.empty());
                });
    arriving.consume();
  }

  @Override
  public void consume(List<ByteBuffer> buffers, AsyncBody arriving) {
    buffers.forEach(buffer -> chunks.add(Optional.of(buffer)));
    owed.set(true);
    askForMore(arriving);
  }

  @Override
  public int read() throws IOException {
    return fill() ? current.get() & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, current.remaining());
    current.get(into, offset, count);
    return count;
  }

  @Override
  public long skip(long most) throws IOException {
    int count = most > 0 && fill() ? (int) Math.min(most, current.remaining()) : 0;
    current.position(current.position() + count);
    return count;
  }

  @Override
  public void close() {
    if (body != null && !body.done().isDone()) {
      body.cancel();
    }
  }

  /** A server that is faster than the parser would otherwise fill the heap with a whole page. */
  private void askForMore(@Nullable AsyncBody arriving) {
    if (arriving != null && chunks.size() < MOST_CHUNKS && owed.compareAndSet(true, false)) {
      arriving.consume();
    }
  }

  private boolean fill() throws IOException {
    while (!ended && !current.hasRemaining()) {
      Optional<ByteBuffer> next = take();
      if (chunks.size() < MOST_CHUNKS / 2) {
        askForMore(body);
      }
      ended = next.isEmpty();
      current = next.orElse(current);
    }
    if (ended && failure != null) {
      throw new IOException("the answer was cut short", failure);
    }
    return !ended;
  }

  private Optional<ByteBuffer> take() throws IOException {
    try {
      return Optional.ofNullable(chunks.poll(patience.toMillis(), TimeUnit.MILLISECONDS))
          .orElseThrow(
              () -> new SocketTimeoutException("no answer for " + patience.toSeconds() + " s"));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}
