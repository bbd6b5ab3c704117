package dev.nameplate.inventory.openstack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.nameplate.inventory.CloudError;
import dev.nameplate.inventory.CloudError.Kind;
import dev.nameplate.inventory.net.Proxies;
import dev.nameplate.process.Failure;
import dev.nameplate.process.Version;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;

/** JSON over HTTP, with deadlines and retries. It follows no redirect, which would leak a token. */
final class JsonClient {
  private static final int MOST_BYTES = 64 << 20;
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * @param body missing if it is not JSON
   */
  record Reply(String service, int status, HttpHeaders headers, JsonNode body) {
    /** One part of a successful reply. */
    JsonNode require(String field) {
      if (status / 100 != 2) {
        throw refusal();
      }
      if (!body.path(field).isContainerNode()) {
        throw malformed();
      }
      return body.path(field);
    }

    CloudError malformed() {
      return new CloudError(
          Kind.MALFORMED, service + " sent a reply that is cut short or not its own JSON");
    }

    CloudError refusal() {
      String meaning =
          switch (status) {
            case 401 -> " (the credentials were not accepted)";
            case 403 -> " (the user's roles do not allow this)";
            case 429 -> " (too many requests)";
            default -> status / 100 == 3 ? " (a redirect, which is not followed)" : "";
          };
      return new CloudError(
          Kind.REFUSED, service + " answered HTTP " + status + meaning, status, retryAfter());
    }

    private Duration retryAfter() {
      String value = headers.firstValue("Retry-After").orElse("0").strip();
      try {
        Duration asked =
            value.matches("[0-9]{1,9}")
                ? Duration.ofSeconds(Long.parseLong(value))
                : Duration.between(
                    Instant.now(),
                    ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME));
        return Collections.min(List.of(asked, LONGEST_RETRY_AFTER));
      } catch (DateTimeParseException unreadable) {
        return Duration.ZERO;
      }
    }

    @Override
    public String toString() {
      return service + ": " + status;
    }
  }

  private final HttpClient http;
  private final Proxies proxies;
  private final Duration timeout;
  private final RetryPolicy<Reply> retries =
      RetryPolicy.<Reply>builder()
          .handleIf(
              thrown ->
                  thrown instanceof CloudError error
                      && error.isPassing()
                      && error.retryAfter().compareTo(LONGEST_PAUSE) <= 0)
          .withMaxAttempts(3)
          .withDelayFnOn(
              attempt ->
                  Collections.max(
                      List.of(
                          FIRST_PAUSE.multipliedBy(1L << (attempt.getAttemptCount() - 1)),
                          attempt.<CloudError>getLastException().retryAfter())),
              CloudError.class)
          .build();

  JsonClient(SSLContext tls, Proxies proxies, Duration timeout) {

    this.http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(tls)
            .proxy(proxies)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();
    this.proxies = proxies;
    this.timeout = timeout;
  }

  Reply get(String service, String url, Map<String, String> headers) {
    return send(service, url, request -> headers.forEach(request::header));
  }

  Reply post(String service, String url, JsonNode body) {
    return send(
        service,
        url,
        request ->
            request
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body.toString())));
  }

  private Reply send(String service, String url, Consumer<HttpRequest.Builder> details) {
    URI target = parse(service, url);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(target)
            .header("Accept", "application/json")
            .header("User-Agent", "nameplate/" + Version.CURRENT);
    proxies
        .of(target)
        .map(URI::getUserInfo)
        .ifPresent(
            user ->
                request.header(
                    "Proxy-Authorization",
                    "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8))));
    details.accept(request);
    String named =
        service
            + " at "
            + target.getHost()
            + (target.getPort() < 0 ? "" : ":" + target.getPort())
            + (proxies.of(target).isPresent() ? " (through the proxy)" : "");
    try {
      return Failsafe.with(retries).get(() -> once(named, request.build()));
    } catch (FailsafeException interrupted) {
      throw new CloudError(Kind.TIMED_OUT, "the request to " + named + " was interrupted");
    }
  }

  private Reply once(String service, HttpRequest request) throws InterruptedException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse<Void>> pending =
        http.sendAsync(
            request,
            HttpResponse.BodyHandlers.ofByteArrayConsumer(chunk -> append(service, body, chunk)));
    try {
      // The client's own time-out ends with the headers.
      HttpResponse<Void> response = pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      Reply reply = new Reply(service, response.statusCode(), response.headers(), json(body));
      if (reply.refusal().isPassing()) {
        throw reply.refusal();
      }
      return reply;
    } catch (TimeoutException slow) {
      throw new CloudError(
          Kind.TIMED_OUT, service + " did not answer within " + timeout.toMillis() / 1000.0 + " s");
    } catch (ExecutionException failed) {
      throw explained(service, failed);
    } finally {
      pending.cancel(true);
    }
  }

  private static void append(String service, ByteArrayOutputStream body, Optional<byte[]> chunk) {
    chunk.ifPresent(body::writeBytes);
    if (body.size() > MOST_BYTES) {
      throw new CloudError(Kind.MALFORMED, service + " sent a reply of more than 64 MiB");
    }
  }

  private static JsonNode json(ByteArrayOutputStream body) {
    try {
      return JSON.readTree(body.toByteArray());
    } catch (IOException notJson) {
      return MissingNode.getInstance();
    }
  }

  private static CloudError explained(String service, Throwable failure) {
    String reason = "the connection broke";
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CloudError known) {
        return known;
      } else if (cause instanceof SSLException) {
        return new CloudError(
            Kind.TLS, "TLS with " + service + " failed: " + Failure.reason(cause));
      } else if (cause instanceof HttpTimeoutException) {
        return new CloudError(Kind.TIMED_OUT, service + " did not accept a connection in time");
      } else if (cause instanceof UnresolvedAddressException) {
        reason = "its name, or its proxy's, does not resolve";
      } else if (cause instanceof ConnectException) {
        reason = "the connection was refused";
      }
    }
    return new CloudError(Kind.UNREACHABLE, "cannot reach " + service + ": " + reason);
  }

  private static URI parse(String service, String url) {
    try {
      URI target = new URI(url);
      if (target.getHost() != null
          && target.getPort() <= 0xffff
          && String.valueOf(target.getScheme()).matches("(?i)https?")) {
        return target;
      }
    } catch (URISyntaxException mayQuoteAPassword) {
      // Reported below, in words of our own.
    }
    throw new CloudError(
        Kind.MALFORMED,
        "the address of " + service + " is not an http or https URL with a legal host name");
  }
}
