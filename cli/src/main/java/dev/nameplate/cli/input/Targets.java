package dev.nameplate.cli.input;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.nameplate.cluster.Resource;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.process.Failure;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the object that a user named, as kubectl or a finding would print it. */
public final class Targets {
  private static final Pattern MACHINE = Pattern.compile("(?i)machines?(\\.[^/]+)?/(.+)");
  private static final int MOST_SUGGESTED = 3;

  private Targets() {}

  public static ClusterObject find(String target, Cluster cluster) {
    Matcher machine = MACHINE.matcher(target);
    return machine.matches()
        ? machine(machine.group(2), requireNonNullElse(machine.group(1), ""), cluster)
        : node(target, cluster);
  }

  public static ClusterObject node(String target, Cluster cluster) {
    String name = DnsNames.canonical(target.replaceFirst("(?i)^(nodes?|no)/", ""));
    return cluster
        .find(ObjectId.node(name), ClusterObject.class)
        .orElseThrow(
            () -> {
              List<String> near =
                  Stream.of(Kind.NODE, Kind.MACHINE, Kind.CAPI_MACHINE)
                      .flatMap(kind -> cluster.ids(kind).stream())
                      .filter(
                          id ->
                              DnsNames.firstLabel(id.name()).startsWith(DnsNames.firstLabel(name)))
                      .limit(MOST_SUGGESTED)
                      .map(ObjectId::toString)
                      .toList();
              return Failure.badInput(
                  "there is no Node '"
                      + name
                      + "'; "
                      + (near.isEmpty()
                          ? "check the name, and the context or dump"
                          : "did you mean " + String.join(" or ", near) + "?"));
            });
  }

  private static ClusterObject machine(String path, String group, Cluster cluster) {
    List<Kind> kinds =
        Stream.of(Kind.MACHINE, Kind.CAPI_MACHINE)
            .filter(kind -> Resource.of(kind).toString().endsWith(group))
            .toList();
    List<ObjectId> found =
        kinds.stream()
            .flatMap(kind -> cluster.ids(kind).stream())
            .filter(id -> id.name().equals(path) || id.path().equals(path))
            .toList();
    if (found.size() > 1) {
      throw Failure.badInput(
          "more than one Machine is named '"
              + path
              + "'; give one of "
              + found.stream()
                  .map(id -> Resource.of(id.kind()) + "/" + id.path())
                  .collect(joining(", ")));
    }
    if (found.isEmpty()) {
      for (Kind kind : kinds) {
        if (cluster.coverage(kind) instanceof Coverage.Unknown unknown) {
          throw Failure.undecided(
              "Machines could not be read ("
                  + unknown.reason()
                  + "); get the right to list them, or add them to the dump");
        }
      }
      throw Failure.badInput(
          "there is no Machine '" + path + "'; check the name, and the context or dump");
    }
    return cluster.find(found.get(0), ClusterObject.class).orElseThrow();
  }
}
