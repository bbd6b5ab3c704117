package dev.nameplate.metadata.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.core.identity.Sourced;
import dev.nameplate.metadata.source.Unreadable.Kind;
import dev.nameplate.process.Failure;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One try at one endpoint. Requests go out when they are made, so that all are under way at once.
 */
public final class Attempt {
  private static final Duration OPTIONAL_GRACE = Duration.ofSeconds(2);

  private final Transport transport;

  private final URI endpoint;
  private final Deadline deadline;
  private final Deadline patience;
  private final List<Finding> skipped = new ArrayList<>();
  private final Map<String, String> headers = new HashMap<>();
  private @Nullable Deadline grace;

  Attempt(Transport transport, URI endpoint, Deadline deadline, Duration patience) {
    this.transport = transport;

    this.endpoint = endpoint;
    this.deadline = deadline;
    this.patience = deadline.atMost(patience);
  }

  /** Sent with each request from now on. */
  public void header(String name, String value) {
    headers.put(name, value);
  }

  public Pending get(String path) {
    return send("GET", path, headers);
  }

  public Pending send(String method, String path, Map<String, String> headers) {
    URI uri = URI.create(endpoint + path);
    Map<String, String> sent = Map.copyOf(headers);
    return new Pending(
        uri.toString(),
        Deadline.start(
            () -> {
              try {
                return transport.send(method, uri, sent);
              } catch (IOException error) {
                throw new Unreadable(
                    Kind.SILENT, "cannot reach " + uri + ": " + Failure.reason(error));
              }
            }));
  }

  /** Why optional values are missing, where the platform did not simply lack them. */
  public List<Finding> skipped() {
    return List.copyOf(skipped);
  }

  /** A request that is under way. */
  public final class Pending {
    private final String source;
    private final Future<Transport.Answer> answer;

    private Pending(String source, Future<Transport.Answer> answer) {
      this.source = source;
      this.answer = answer;
    }

    public String source() {
      return source;
    }

    public int status() {
      return waitUntil(patience).status();
    }

    public Document json() {
      return Document.json(body(patience), source);
    }

    public Document yaml() {
      return Document.yaml(body(patience), source);
    }

    public Sourced<String> text() {
      return new Sourced<>(new String(body(patience), UTF_8), source);
    }

    public Sourced<String> required(String what, String form) {
      return Document.checked(text(), what, form);
    }

    /** Empty if the platform lacks it or fails to give it. */
    public String optionalText() {
      return optional(this::plainText).orElse("");
    }

    public Optional<Document> optionalJson() {
      return optional(body -> Document.json(body, source));
    }

    public List<JsonNode> optionalYamlList() {
      return optional(body -> Document.yamlTree(body, source).valueStream().toList())
          .orElse(List.of());
    }

    private String plainText(byte[] body) {
      String text = new String(body, UTF_8).strip();
      if (text.startsWith("<")) {
        throw new Unreadable(Kind.NOT_YET, source + " answered with a web page");
      }
      return text;
    }

    private <T> Optional<T> optional(Function<byte[], T> parse) {
      if (grace == null) {
        grace = deadline.atMost(OPTIONAL_GRACE);
      }
      try {
        return waitUntil(grace).status() == 404
            ? Optional.empty()
            : Optional.of(parse.apply(body(grace)));
      } catch (Unreadable problem) {
        skipped.add(
            AgentCode.SOURCE_SKIPPED.info(
                problem.getMessage() + "; its value is optional",
                "nothing to do, unless you need that value"));
        return Optional.empty();
      }
    }

    private byte[] body(Deadline until) {
      Transport.Answer got = waitUntil(until);
      if (got.status() / 100 == 3) {
        throw new Unreadable(
            Kind.NOT_YET,
            source
                + " answered with a redirect (HTTP "
                + got.status()
                + "), which no metadata service does");
      }
      if (got.status() != 200) {
        throw new Unreadable(Kind.NOT_YET, source + " answered HTTP " + got.status());
      }
      return got.body();
    }

    private Transport.Answer waitUntil(Deadline until) {
      try {
        return until.await(answer);
      } catch (TimeoutException silence) {
        throw new Unreadable(Kind.SILENT, source + " did not answer in time");
      } catch (ExecutionException error) {
        throw error.getCause() instanceof Unreadable known
            ? known
            : new Unreadable(Kind.NOT_YET, "cannot read " + source + ": " + Failure.reason(error));
      }
    }
  }
}
