package dev.nameplate.cli.fix;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.keys.Key;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a journal's writes to one object come to, against that object as it is now.
 *
 * @param object none if it is gone, or was made again
 * @param reverts from what it has to what it had
 * @param kept the fields that stay as they are, each with the reason
 */
record Reversal(
    ObjectId id,
    @Nullable ClusterObject object,
    String node,
    boolean consented,
    List<Write.Field> reverts,
    Map<Write.Field, String> kept) {
  static final String IRREVERSIBLE = "a providerID cannot be changed once it is set";

  /** A Machine comes before its Node, or nodelink would put the Node's keys back. */
  static List<Reversal> of(List<JournalFormat.Entry> entries, Cluster cluster) {
    return entries.stream()
        .collect(
            Collectors.groupingBy(
                entry -> List.of(entry.write().object(), entry.write().uid()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(own -> ofOne(own, cluster))
        .sorted(Comparator.comparing(reversal -> reversal.id().kind() == Kind.NODE))
        .toList();
  }

  private static Reversal ofOne(List<JournalFormat.Entry> entries, Cluster cluster) {
    Write last = entries.get(entries.size() - 1).write();
    ClusterObject object =
        cluster
            .find(last.object(), ClusterObject.class)
            .filter(
                found ->
                    found.meta().uid().equals(last.uid())
                        && !(found instanceof ClusterObject.Malformed))
            .orElse(null);
    Map<String, Deque<Write.Field>> histories = new LinkedHashMap<>();
    Set<String> confirmed = new HashSet<>();
    for (JournalFormat.Entry entry : entries) {
      for (Write.Field field : entry.write().fields()) {
        histories.computeIfAbsent(field.name(), unused -> new ArrayDeque<>()).push(field);
        if (entry.confirmed()) {
          confirmed.add(field.name());
        }
      }
    }
    List<Write.Field> reverts = new ArrayList<>();
    Map<Write.Field, String> kept = new LinkedHashMap<>();
    histories.forEach(
        (name, newestFirst) -> {
          Write.Field written = newestFirst.getFirst();
          if (object == null) {
            kept.put(
                written,
                cluster.coverage(last.object().kind()) instanceof Coverage.Unknown unknown
                    ? "the object could not be read: " + unknown.reason()
                    : "the object is gone, or was made again");
            return;
          }
          String now = Write.valueOf(name, object);
          String earlier = rewind(now, newestFirst);
          if (name.equals(Write.PROVIDER_ID)) {
            if (Objects.equals(now, written.after())) {
              kept.put(written, IRREVERSIBLE);
            }
          } else if (!Objects.equals(now, earlier)) {
            reverts.add(new Write.Field(name, now, earlier));
          } else if (confirmed.contains(name)
              && newestFirst.stream().noneMatch(field -> Objects.equals(now, field.before()))) {
            kept.put(written, "it was changed since");
          }
        });
    return new Reversal(
        last.object(),
        object,
        last.node(),
        entries.stream().anyMatch(entry -> entry.write().consented()),
        reverts,
        kept);
  }

  /** Steps back through each write whose result is what the field then holds. */
  private static @Nullable String rewind(@Nullable String now, Deque<Write.Field> newestFirst) {
    String value = now;
    for (Write.Field field : newestFirst) {
      if (Objects.equals(value, field.after())) {
        value = field.before();
      }
    }
    return value;
  }

  List<Edit> keyEdits() {
    return reverts.stream()
        .filter(Write.Field::isKey)
        .map(field -> new Edit(Key.parse(field.name()), field.before(), field.after(), id))
        .toList();
  }

  /** The same, with these keys left as they are for the given reasons. */
  Reversal holding(Map<Key, String> reasons) {
    Map<Write.Field, String> nowKept = new LinkedHashMap<>(kept);
    List<Write.Field> going = new ArrayList<>();
    for (Write.Field field : reverts) {
      String reason = field.isKey() ? reasons.get(Key.parse(field.name())) : null;
      if (reason == null) {
        going.add(field);
      } else {
        nowKept.put(field.reversed(), reason);
      }
    }
    return new Reversal(id, object, node, consented, going, nowKept);
  }
}
