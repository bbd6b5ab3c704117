package dev.nameplate.core.link;

import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.node.ProviderId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the objects that share a trait with a given one, without looking at the rest. */
public final class TraitIndex {
  /** A trait that more objects share tells none apart, and following it would cost their square. */
  private static final int CROWD = 16;

  private record Entry(Traits traits, List<String> tokens) {}

  private final Map<ObjectId, Entry> entries = new HashMap<>();
  private final Map<String, List<ObjectId>> holders = new HashMap<>();

  /** Sets an object's traits, or drops it, and returns the tokens that it had. */
  public List<String> set(ObjectId id, @Nullable Traits traits) {
    Entry old = entries.get(id);
    if (old != null && old.traits().equals(traits)) {
      return old.tokens();
    }
    List<String> had = old == null ? List.of() : old.tokens();
    for (String token : had) {
      holders.computeIfPresent(
          token, (unused, ids) -> ids.remove(id) && ids.isEmpty() ? null : ids);
    }
    if (traits == null) {
      entries.remove(id);
    } else {
      Entry entry = new Entry(traits, traits.tokens());
      entries.put(id, entry);
      entry
          .tokens()
          .forEach(token -> holders.computeIfAbsent(token, unused -> new ArrayList<>(1)).add(id));
    }
    return had;
  }

  public @Nullable Traits traits(ObjectId id) {
    Entry entry = entries.get(id);
    return entry == null ? null : entry.traits();
  }

  public List<String> tokens(ObjectId id) {
    Entry entry = entries.get(id);
    return entry == null ? List.of() : entry.tokens();
  }

  /** The objects with any of these tokens, in a fixed order. */
  public Set<ObjectId> sharing(List<String> tokens) {
    return sharing(tokens, CROWD);
  }

  /** As {@link #sharing}, and also those that a change has just made into a crowd. */
  public Set<ObjectId> touchedBy(List<String> tokens) {
    return sharing(tokens, CROWD + 1);
  }

  public List<ObjectId> withInstance(ProviderId id) {
    return List.copyOf(holders.getOrDefault(Traits.idToken(id), List.of()));
  }

  boolean isShared(String token) {
    return holders.getOrDefault(token, List.of()).size() > 1;
  }

  private Set<ObjectId> sharing(List<String> tokens, int most) {
    Set<ObjectId> found = new TreeSet<>();
    for (String token : tokens) {
      List<ObjectId> ids = holders.get(token);
      if (ids != null && ids.size() <= most) {
        found.addAll(ids);
      }
    }
    return found;
  }
}
