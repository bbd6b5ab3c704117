package dev.nameplate.core.plan;

import static dev.nameplate.core.Sketch.ROLE;
import static dev.nameplate.core.Sketch.named;
import static dev.nameplate.core.Sketch.selecting;
import static dev.nameplate.core.Sketch.uuid;

import dev.nameplate.core.Sketch;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.cluster.Pool;
import dev.nameplate.core.keys.CarriedTemplate;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Random changes to a few objects, drawn from so few values that names, addresses and IDs collide.
 */
final class History {
  /** With no object, a removal. */
  record Event(ObjectId id, ClusterObject object) {
    void applyTo(Cluster cluster) {
      if (object == null) {
        cluster.remove(id);
      } else {
        cluster.put(object, "");
      }
    }
  }

  private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "a.example.com");
  private static final List<String> KEYS = List.of("tier", "pool", ROLE);

  private final Random random;

  History(long seed) {
    random = new Random(seed);
  }

  List<Event> events(int count) {
    return Stream.generate(this::object)
        .limit(count)
        .map(object -> new Event(object.id(), chance(8) ? null : object))
        .toList();
  }

  /** Another interleaving. Each object's own events keep their order, as a watch has them. */
  List<Event> reordered(List<Event> events) {
    Map<ObjectId, Deque<Event>> byObject = new HashMap<>();
    events.forEach(
        event -> byObject.computeIfAbsent(event.id(), unused -> new ArrayDeque<>()).add(event));
    List<Event> turns = new ArrayList<>(events);
    Collections.shuffle(turns, random);
    return turns.stream().map(turn -> byObject.get(turn.id()).remove()).toList();
  }

  private ClusterObject object() {
    int sort = random.nextInt(12);
    if (sort < 4) {
      String name = pick(NAMES);
      Sketch node = keyed(identified(name)).label("foreign", "kept").taint("foreign", "NoSchedule");
      return (chance(2)
              ? node.hardware(uuid(likely(name)))
              : chance(3) ? node.notReady().aged(Duration.ofMinutes(1)) : node)
          .node();
    }
    if (sort < 8) {
      String name = pick(NAMES);
      Sketch machine = keyed(identified(name)).inSet("set");
      return (chance(5)
              ? machine.heldBy(likely(name))
              : chance(8) ? machine.declaring(pick(NAMES)) : machine)
          .machine();
    }
    if (sort < 9) {
      return keyed(named("set"))
          .set(
              chance(4)
                  ? null
                  : new CarriedTemplate(keyed(named("old")).node().keys().entries(), Map.of()));
    }
    if (sort < 11) {
      Sketch policy = keyed(named(pick(List.of("p", "q"))));
      return chance(2)
          ? policy.policyFor(pick(List.of("a*", "*", "c")))
          : policy.policy(new Policy.Match(List.of(), null, Map.of(), selecting(pick(KEYS), "1")));
    }
    return new Pool(named("infra").meta(Kind.POOL, ""), selecting(ROLE, "1"));
  }

  private Sketch identified(String name) {
    Sketch sketch = named(name).aged(Duration.ofHours(1 + random.nextInt(3)));
    if (!chance(3)) {
      sketch.server(likely(name));
    }
    return chance(2) ? sketch.ip("192.0.2." + NAMES.indexOf(likely(name))) : sketch;
  }

  private Sketch keyed(Sketch sketch) {
    KEYS.stream()
        .filter(key -> chance(3))
        .forEach(key -> sketch.label(key, pick(List.of("1", "2"))));
    if (chance(3)) {
      sketch.taint("busy", pick(List.of("NoSchedule", "NoExecute")));
    }
    return chance(3) ? sketch.consenting() : sketch;
  }

  private String likely(String name) {
    return chance(4) ? pick(NAMES) : name;
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  private String pick(List<String> values) {
    return values.get(random.nextInt(values.size()));
  }
}
