package dev.nameplate.inventory.ec2;

import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.inventory.Lookup;
import dev.nameplate.core.inventory.Wanted;
import dev.nameplate.core.node.Scheme;
import dev.nameplate.inventory.CloudError;
import dev.nameplate.inventory.InstanceSource;
import dev.nameplate.inventory.net.Proxies;
import dev.nameplate.inventory.net.Trust;
import dev.nameplate.process.Failure;
import dev.nameplate.process.UserFile;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.TrustManager;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.retry.RetryMode;
import software.amazon.awssdk.http.urlconnection.ProxyConfiguration;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.Ec2ClientBuilder;
import software.amazon.awssdk.services.ec2.model.DescribeInstancesRequest;
import software.amazon.awssdk.services.ec2.model.DescribeInstancesResponse;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.InstanceStateName;

/** EC2's instances in one region, through DescribeInstances. */
public final class Ec2Source implements InstanceSource {
  private static final int PAGE_SIZE = 1000;
  private static final int MOST_PAGES = 10_000;
  private static final int MOST_FILTER_VALUES = 200;
  private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(30);

  /** How long AWS advises waiting before believing that a new instance does not exist. */
  private static final Duration SETTLING_TIME = Duration.ofMinutes(5);

  /** A local zone's name goes on after its region's. */
  private static final Pattern REGION = Pattern.compile("[a-z]+(-[a-z]+){1,3}-[0-9]+");

  private final String region;
  private final Ec2Client ec2;

  public Ec2Source(String region, Map<String, String> environment) {
    this(region, environment, USUAL_TIMEOUT);
  }

  /**
   * @param timeout for one request with its retries
   */
  public Ec2Source(String region, Map<String, String> environment, Duration timeout) {
    if (!REGION.matcher(region).matches()) {
      throw Failure.badInput("'" + region + "' is not an AWS region; give one such as eu-west-1");
    }
    this.region = region;
    Function<String, Optional<String>> variable =
        name -> Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    TrustManager[] trust =
        variable
            .apply("AWS_CA_BUNDLE")
            .map(file -> Trust.of(file, UserFile.bytes(Path.of(file))))
            .orElseGet(() -> Trust.ofHost(environment));
    // The SDK reads the endpoint and key from the process; a command's environment may be another.
    Optional<URI> endpoint =
        variable
            .apply("AWS_ENDPOINT_URL_EC2")
            .or(() -> variable.apply("AWS_ENDPOINT_URL"))
            .map(Ec2Source::endpoint);
    ProxyConfiguration proxy =
        proxy(environment, endpoint.orElse(URI.create("https://ec2." + region + ".amazonaws.com")));
    Ec2ClientBuilder client =
        Ec2Client.builder()
            .region(Region.of(region))
            .httpClientBuilder(
                UrlConnectionHttpClient.builder()
                    .proxyConfiguration(proxy)
                    .socketTimeout(timeout)
                    .tlsTrustManagersProvider(() -> trust))
            .overrideConfiguration(
                settings -> settings.retryStrategy(RetryMode.STANDARD).apiCallTimeout(timeout));
    endpoint.ifPresent(client::endpointOverride);
    if (variable.apply("AWS_SESSION_TOKEN").isEmpty()) {
      variable
          .apply("AWS_ACCESS_KEY_ID")
          .flatMap(
              id ->
                  variable
                      .apply("AWS_SECRET_ACCESS_KEY")
                      .map(secret -> AwsBasicCredentials.create(id.strip(), secret.strip())))
          .ifPresent(key -> client.credentialsProvider(StaticCredentialsProvider.create(key)));
    }
    try {
      this.ec2 = client.build();
    } catch (SdkException | IllegalArgumentException | IllegalStateException mayQuoteAKey) {
      throw Failure.badInput(
          "the AWS SDK cannot use its settings; check the AWS_* variables and the files in ~/.aws");
    }
  }

  @Override
  public Scheme scheme() {
    return Scheme.AWS;
  }

  @Override
  public String scope() {
    return "this account in the region " + region;
  }

  @Override
  public String region() {
    return region;
  }

  @Override
  public int lookupsPerPass() {
    return 25 * MOST_FILTER_VALUES;
  }

  @Override
  public Optional<String> cannotDeny(Wanted wanted) {
    List<String> segments = wanted.id().segments();
    Matcher zone = REGION.matcher(segments.get(0));
    if (!segments.get(segments.size() - 1).startsWith("i-")) {
      return Optional.of("it runs on Fargate, which EC2 does not list");
    }
    if (segments.size() > 1 && zone.lookingAt() && !zone.group().equals(region)) {
      return Optional.of(
          "it is in the region " + zone.group() + ", and only " + region + " is asked");
    }
    return wanted.since().plus(SETTLING_TIME).isAfter(Instant.now())
        ? Optional.of("it is new, and EC2 can take minutes to show a new instance")
        : Optional.empty();
  }

  @Override
  public void list(Set<String> wanted, Consumer<Instance> each) {
    describe(DescribeInstancesRequest.builder(), each);
  }

  /** By a filter, since one unknown ID among {@code InstanceIds} fails the whole request. */
  @Override
  public void lookUp(List<String> ids, BiConsumer<String, Lookup> answer) {
    for (int from = 0; from < ids.size(); from += MOST_FILTER_VALUES) {
      List<String> batch = ids.subList(from, Math.min(from + MOST_FILTER_VALUES, ids.size()));
      Map<String, Lookup> found = new HashMap<>();
      describe(
          DescribeInstancesRequest.builder()
              .filters(Filter.builder().name("instance-id").values(batch).build()),
          instance -> found.put(instance.instanceId(), new Lookup.Present(instance)));
      batch.forEach(id -> answer.accept(id, found.getOrDefault(id, new Lookup.Absent())));
    }
  }

  @Override
  public void close() {
    ec2.close();
  }

  /** A page may be short or empty and still have a next one. */
  private void describe(DescribeInstancesRequest.Builder request, Consumer<Instance> each) {
    Set<String> tokens = new HashSet<>();
    String token = null;
    do {
      DescribeInstancesResponse page = page(request.maxResults(PAGE_SIZE).nextToken(token).build());
      page.reservations().stream()
          .flatMap(reservation -> reservation.instances().stream())
          .filter(
              instance ->
                  instance.state() == null
                      || instance.state().name() != InstanceStateName.TERMINATED)
          .forEach(instance -> each.accept(Ec2Instances.of(instance, region)));
      token = page.nextToken();
      if (!tokens.add(token) || tokens.size() > MOST_PAGES) {
        throw new CloudError(CloudError.Kind.MALFORMED, "EC2 sends pages that never end");
      }
    } while (token != null && !token.isEmpty());
  }

  private DescribeInstancesResponse page(DescribeInstancesRequest request) {
    DescribeInstancesResponse page;
    try {
      page = ec2.describeInstances(request);
    } catch (AwsServiceException error) {
      String code = error.awsErrorDetails() == null ? null : error.awsErrorDetails().errorCode();
      throw new CloudError(
          CloudError.Kind.REFUSED,
          "EC2 answered HTTP "
              + error.statusCode()
              + (code == null ? "" : " (" + code + ")")
              + (error.statusCode() == 403 ? "; allow ec2:DescribeInstances" : ""),
          error.statusCode(),
          Duration.ZERO);
    } catch (ApiCallTimeoutException slow) {
      throw new CloudError(CloudError.Kind.TIMED_OUT, "EC2 did not answer in time");
    } catch (SdkException | UncheckedIOException | IllegalStateException error) {
      // The credential providers' messages can quote their files and their helpers' output.
      boolean credentials =
          String.valueOf(error.getMessage()).toLowerCase(Locale.ROOT).contains("credential");
      throw new CloudError(
          CloudError.Kind.UNREACHABLE,
          credentials
              ? "the AWS SDK found no usable credentials; set AWS_PROFILE or AWS_ACCESS_KEY_ID, or"
                  + " give the pod a role"
              : "EC2 gave no whole answer: "
                  + Failure.reason(error).lines().findFirst().orElse(""));
    }
    // The SDK reads any well-formed XML, such as a proxy's page, as an empty result.
    if (!page.hasReservations()) {
      throw new CloudError(
          CloudError.Kind.MALFORMED, "EC2's address sent a reply that is not EC2's");
    }
    return page;
  }

  /** Without its password, which this HTTP client would send through the tunnel to the server. */
  private static ProxyConfiguration proxy(Map<String, String> environment, URI target) {
    ProxyConfiguration.Builder settings =
        ProxyConfiguration.builder()
            .useEnvironmentVariablesValues(false)
            .useSystemPropertyValues(false);
    try {
      new Proxies(environment)
          .of(target)
          .ifPresent(
              proxy ->
                  settings.endpoint(
                      URI.create("http://" + proxy.getHost() + ":" + Proxies.port(proxy))));
    } catch (CloudError unusable) {
      throw Failure.badInput(unusable.getMessage());
    }
    return settings.build();
  }

  private static URI endpoint(String url) {
    if (!url.matches("https?://[-.\\w:\\[\\]]+(/[-.\\w/]*)?")) {
      throw Failure.badInput(
          "AWS_ENDPOINT_URL or AWS_ENDPOINT_URL_EC2 is not an http or https URL; correct or unset"
              + " it");
    }
    return URI.create(url);
  }
}
