package dev.nameplate.metadata.source;

import java.io.IOException;
import java.net.URI;
import java.util.Map;

/** Sends one HTTP request, with no proxy and no redirect. */
public interface Transport {
  /** The body is read only for status 200. */
  @SuppressWarnings("ArrayRecordComponent") // Handed on once, and never compared.
  record Answer(int status, byte[] body) {}

  Answer send(String method, URI uri, Map<String, String> headers) throws IOException;
}
