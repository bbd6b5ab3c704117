package dev.nameplate.inventory;

import static java.util.Objects.requireNonNull;

import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.inventory.Inventory;
import dev.nameplate.core.inventory.Lookup;
import dev.nameplate.core.inventory.Wanted;
import dev.nameplate.core.node.Scheme;
import dev.nameplate.inventory.ec2.Ec2Source;
import dev.nameplate.inventory.openstack.OpenStackSource;
import dev.nameplate.process.Failure;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The instances of one cloud, for one thread at a time. A pass costs a listing, and a bounded
 * number of look-ups for the wanted instances that the listing lacks.
 */
public final class Cloud implements AutoCloseable {
  /** How long a look-up's answer stands while no listing contradicts it. */
  private static final Duration ANSWER_LIFE = Duration.ofMinutes(5);

  /** Enough "not found" answers to blame the scope, when no wanted instance is listed. */
  private static final int SCOPE_SAMPLE = 5;

  private record Answer(Lookup lookup, Instant at) {}

  private final InstanceSource source;
  private final Clock clock;
  private final Map<String, Answer> answers = new HashMap<>();
  private @Nullable CloudError lastError;

  Cloud(InstanceSource source, Clock clock) {
    this.source = source;
    this.clock = clock;
  }

  /** Reads the file, and fails as bad input if it cannot log in. Sends nothing yet. */
  public static Cloud openStack(Path cloudConf, Map<String, String> environment) {
    return new Cloud(new OpenStackSource(cloudConf, environment), Clock.systemUTC());
  }

  /** With the AWS SDK's usual credentials. Sends nothing yet. */
  public static Cloud aws(String region, Map<String, String> environment) {
    return new Cloud(new Ec2Source(region, environment), Clock.systemUTC());
  }

  /** The cloud that one of the two settings names, if any does. */
  public static Optional<Cloud> configured(
      Optional<Path> cloudConf, Optional<String> awsRegion, Map<String, String> environment) {
    if (cloudConf.isPresent() && awsRegion.isPresent()) {
      throw Failure.badInput(
          "both cloud-config and aws-region are set; keep the one of this cluster's cloud");
    }
    return cloudConf
        .map(file -> openStack(file, environment))
        .or(() -> awsRegion.map(region -> aws(region, environment)));
  }

  public Scheme scheme() {
    return source.scheme();
  }

  /** Blocks for one pass. What the cloud does not answer comes back as unknown, never thrown. */
  public Inventory snapshot(Collection<Wanted> all) {
    Map<String, Wanted> wanted = byInstanceId(all.stream().filter(one -> !one.guessed()).toList());
    Map<String, Instance> instances = new HashMap<>();
    try {
      source.list(byInstanceId(all).keySet(), instance -> keep(instances, instance));
      answers.keySet().removeIf(id -> instances.containsKey(id) || !wanted.containsKey(id));
      lookUpUnlisted(wanted, instances.keySet());
      lastError = null;
      return judged(wanted, instances);
    } catch (CloudError error) {
      lastError = error;
      return new Inventory(
          scheme(), instances, Set.of(), error.getMessage(), Map.of(), source.region());
    }
  }

  /** What cut the last pass short. */
  Optional<CloudError> lastError() {
    return Optional.ofNullable(lastError);
  }

  @Override
  public void close() {
    source.close();
  }

  /** Of a Node and a Machine that name one instance, the older counts. */
  private Map<String, Wanted> byInstanceId(Collection<Wanted> all) {
    Map<String, Wanted> wanted = new TreeMap<>();
    for (Wanted one : all) {
      Inventory.instanceId(scheme(), one.id())
          .ifPresent(
              id ->
                  wanted.merge(
                      id,
                      one,
                      (first, second) -> second.since().isBefore(first.since()) ? second : first));
    }
    return wanted;
  }

  private static void keep(Map<String, Instance> instances, Instance instance) {
    instances.put(instance.instanceId(), instance);
    if (instances.size() > InstanceSource.MOST_INSTANCES) {
      throw new CloudError(
          CloudError.Kind.MALFORMED,
          "the cloud lists more than " + InstanceSource.MOST_INSTANCES + " instances");
    }
  }

  private void lookUpUnlisted(Map<String, Wanted> wanted, Set<String> listed) {
    Instant now = clock.instant();
    List<String> due =
        wanted.keySet().stream()
            .filter(id -> !listed.contains(id) && askedAt(id).plus(ANSWER_LIFE).isBefore(now))
            .sorted(Comparator.comparing(this::askedAt))
            .limit(source.lookupsPerPass())
            .toList();
    BiConsumer<String, Lookup> remember =
        (id, lookup) -> {
          Optional<String> doubt =
              lookup instanceof Lookup.Absent
                  ? source.cannotDeny(requireNonNull(wanted.get(id)))
                  : Optional.empty();
          answers.put(id, new Answer(doubt.<Lookup>map(Lookup.Unknown::new).orElse(lookup), now));
        };
    int first = anyFound(wanted, listed) ? due.size() : Math.min(SCOPE_SAMPLE, due.size());
    source.lookUp(due.subList(0, first), remember);
    if (anyFound(wanted, listed)) {
      source.lookUp(due.subList(first, due.size()), remember);
    }
  }

  private Instant askedAt(String id) {
    Answer answer = answers.get(id);
    return answer == null ? Instant.EPOCH : answer.at();
  }

  private boolean anyFound(Map<String, Wanted> wanted, Set<String> listed) {
    return wanted.keySet().stream().anyMatch(listed::contains)
        || answers.values().stream().anyMatch(answer -> answer.lookup() instanceof Lookup.Present);
  }

  private Inventory judged(Map<String, Wanted> wanted, Map<String, Instance> instances) {
    boolean anyFound = anyFound(wanted, instances.keySet());
    Set<String> absent = new HashSet<>();
    Map<String, String> unanswered = new HashMap<>();
    for (String id : wanted.keySet()) {
      Answer answer = answers.get(id);
      Lookup lookup = answer == null ? null : answer.lookup();
      if (lookup instanceof Lookup.Present present) {
        instances.put(id, present.instance());
      } else if (lookup instanceof Lookup.Absent) {
        absent.add(id);
      } else if (lookup instanceof Lookup.Unknown unknown) {
        unanswered.put(id, unknown.reason());
      } else if (!instances.containsKey(id)) {
        unanswered.put(
            id,
            "it is not listed, and one pass asks for no more than "
                + source.lookupsPerPass()
                + " such instances");
      }
    }
    if (!anyFound && !absent.isEmpty()) {
      String suspicion =
          "none of the cluster's instances is in "
              + source.scope()
              + ", so the scope of the credentials is probably wrong; check their "
              + (scheme() == Scheme.AWS ? "account" : "project")
              + " and region";
      return new Inventory(scheme(), instances, absent, suspicion, Map.of(), source.region());
    }
    return new Inventory(scheme(), instances, absent, null, unanswered, source.region());
  }
}
