package dev.nameplate.testbed.ec2;

import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import dev.nameplate.testbed.cloud.FakeCloud;
import dev.nameplate.testbed.metadata.Reply;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** EC2's DescribeInstances. A call with an {@code instance-id} filter counts as a look-up. */
public final class FakeEc2 extends FakeCloud {
  public static final String REGION = "eu-west-1";
  public static final String SECRET_KEY = "planted-secret-key";

  private record Machine(
      String address, String state, Map<String, String> tags, Instant launched) {}

  private final TreeMap<String, Machine> instances = new TreeMap<>();
  private final Set<String> unlisted = new HashSet<>();
  private int pageSize = 1000;

  public FakeEc2() {
    super("text/xml");
  }

  /** The variables that point the AWS SDK here, and at nothing else. */
  public Map<String, String> environment() {
    return Map.of(
        "AWS_ENDPOINT_URL_EC2",
        url(),
        "AWS_ACCESS_KEY_ID",
        "test",
        "AWS_SECRET_ACCESS_KEY",
        SECRET_KEY,
        "AWS_EC2_METADATA_DISABLED",
        "true");
  }

  /** A running {@code m5.large} in zone a, launched now. Tags must need no XML escapes. */
  public synchronized void add(String id, String address, Map<String, String> tags) {
    instances.put(id, new Machine(address, "running", tags, Instant.now()));
  }

  /** Such as {@code stopped} or {@code terminated}. */
  public synchronized void state(String id, String state) {
    instances.compute(
        id, (unused, old) -> new Machine(old.address(), state, old.tags(), old.launched()));
  }

  public synchronized void remove(String id) {
    instances.remove(id);
  }

  /** Leaves an instance out of lists, as a replica that lags behind does. */
  public synchronized void unlist(String id) {
    unlisted.add(id);
  }

  public synchronized void pageSize(int count) {
    pageSize = count;
  }

  @Override
  protected Reply answer(HttpExchange exchange, String body) {
    Map<String, String> form = form(body);
    boolean lookup = "instance-id".equals(form.get("Filter.1.Name"));
    Call call = lookup ? Call.LOOKUP : Call.LIST;
    Set<String> wanted = new HashSet<>();
    form.forEach(
        (name, value) -> {
          if (name.startsWith("Filter.1.Value.")) {
            wanted.add(value);
          }
        });
    if (!String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
        .startsWith("AWS4-HMAC-SHA256")) {
      return reply(call, 401, errorBody(401));
    }
    if (!"DescribeInstances".equals(form.get("Action")) || wanted.size() > 200) {
      return reply(call, 400, errorBody(400));
    }
    List<String> rest =
        instances.tailMap(form.getOrDefault("NextToken", ""), false).keySet().stream()
            .filter(id -> lookup ? wanted.contains(id) : !unlisted.contains(id))
            .toList();
    List<String> page = rest.subList(0, Math.min(pageSize, rest.size()));
    return reply(
        call,
        200,
        "<DescribeInstancesResponse><reservationSet>"
            + page.stream().map(this::reservation).collect(joining())
            + "</reservationSet>"
            + (page.size() < rest.size()
                ? "<nextToken>" + page.get(page.size() - 1) + "</nextToken>"
                : "")
            + "</DescribeInstancesResponse>");
  }

  @Override
  protected String errorBody(int status) {
    String code =
        switch (status) {
          case 401 -> "AuthFailure";
          case 403 -> "UnauthorizedOperation";
          case 429, 503 -> "RequestLimitExceeded";
          case 400 -> "InvalidParameterValue";
          default -> "InternalError";
        };
    return "<Response><Errors><Error><Code>"
        + code
        + "</Code><Message>The request failed.</Message></Error></Errors></Response>";
  }

  private String reservation(String id) {
    Machine instance = instances.get(id);
    return """
    <item><instancesSet><item>
      <instanceId>%1$s</instanceId><instanceState><name>%2$s</name></instanceState>
      <privateDnsName>ip-%4$s.eu-west-1.compute.internal</privateDnsName><dnsName/>
      <instanceType>m5.large</instanceType><launchTime>%5$s</launchTime>
      <placement><availabilityZone>eu-west-1a</availabilityZone></placement>
      <privateIpAddress>%3$s</privateIpAddress><tagSet>%6$s</tagSet>
      <networkInterfaceSet><item><status>in-use</status>
        <attachment><deviceIndex>0</deviceIndex><attachTime>%5$s</attachTime></attachment>
        <privateIpAddressesSet><item><privateIpAddress>%3$s</privateIpAddress></item></privateIpAddressesSet>
      </item></networkInterfaceSet>
    </item></instancesSet></item>
    """
        .formatted(
            id,
            instance.state(),
            instance.address(),
            instance.address().replace('.', '-'),
            instance.launched(),
            instance.tags().entrySet().stream()
                .map(
                    tag ->
                        "<item><key>"
                            + tag.getKey()
                            + "</key><value>"
                            + tag.getValue()
                            + "</value></item>")
                .collect(joining()));
  }
}
