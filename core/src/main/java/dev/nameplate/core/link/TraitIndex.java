package dev.nameplate.core.link;

import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.node.ProviderId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the objects that share a trait with a given one, without looking at the rest. */
public final class TraitIndex {
  /** A trait that more objects share tells none apart, and following it would cost their square. */
  private static final int CROWD = 16;

  /** The parties to a link. */
  public enum Side {
    NODES,
    MACHINES,
    INSTANCES;

    static Side of(ObjectId id) {
      return switch (id.kind()) {
        case NODE -> NODES;
        case INSTANCE -> INSTANCES;
        default -> MACHINES;
      };
    }
  }

  private static final List<Side> SIDES = List.of(Side.values());

  /** An object points at its tokens, so that finding its neighbours takes no look-up by text. */
  private record Entry(Traits traits, List<Token> tokens) {}

  private final Map<ObjectId, Entry> entries = new HashMap<>();
  private final Map<String, Token> byText = new HashMap<>();

  /** Sets an object's traits, or drops it, and returns the tokens that it has lost. */
  public List<String> set(ObjectId id, @Nullable Traits traits) {
    Entry old = entries.get(id);
    if (old != null && old.traits().equals(traits)) {
      return List.of();
    }
    List<Token> had = old == null ? List.of() : old.tokens();
    List<Token> has = new ArrayList<>();
    List<ObjectId> alone = List.of(id);
    if (traits == null) {
      entries.remove(id);
    } else {
      for (String text : traits.tokens()) {
        Token token = byText.computeIfAbsent(text, Token::new);
        has.add(token);
        if (!had.contains(token)) {
          token.add(alone);
        }
      }
      entries.put(id, new Entry(traits, List.copyOf(has)));
    }
    List<String> lost = new ArrayList<>();
    for (Token token : had) {
      if (!has.contains(token)) {
        lost.add(token.text());
        token.remove(id);
        if (token.isUnused()) {
          byText.remove(token.text());
        }
      }
    }
    return lost;
  }

  public @Nullable Traits traits(ObjectId id) {
    Entry entry = entries.get(id);
    return entry == null ? null : entry.traits();
  }

  public void forEachToken(ObjectId id, Consumer<String> action) {
    tokens(id).forEach(token -> action.accept(token.text()));
  }

  /** The side's objects that share a token with this one, in a fixed order. */
  public List<ObjectId> sharing(ObjectId id, Side side) {
    List<ObjectId> found = new ArrayList<>(2);
    for (Token token : tokens(id)) {
      for (ObjectId holder : uncrowded(token.holders(side), CROWD)) {
        if (!found.contains(holder)) {
          found.add(holder);
        }
      }
    }
    found.sort(null);
    return found;
  }

  /** The side's objects with this token, unless they are a crowd. */
  public List<ObjectId> holding(String token, Side side) {
    return uncrowded(holders(token, side), CROWD).stream().sorted().toList();
  }

  /**
   * Those of any side that share a token with the object, also if they have just become a crowd.
   */
  public void forEachTouchedBy(ObjectId id, Consumer<ObjectId> action) {
    tokens(id).forEach(token -> forEachHolder(token, action));
  }

  public void forEachTouchedBy(String text, Consumer<ObjectId> action) {
    Token token = byText.get(text);
    if (token != null) {
      forEachHolder(token, action);
    }
  }

  public List<ObjectId> withInstance(ProviderId id, Side side) {
    return List.copyOf(holders(Traits.idToken(id), side));
  }

  boolean isShared(String token, Side side) {
    return holders(token, side).size() > 1;
  }

  private List<Token> tokens(ObjectId id) {
    Entry entry = entries.get(id);
    return entry == null ? List.of() : entry.tokens();
  }

  private List<ObjectId> holders(String text, Side side) {
    Token token = byText.get(text);
    return token == null ? List.of() : token.holders(side);
  }

  private static void forEachHolder(Token token, Consumer<ObjectId> action) {
    for (Side side : SIDES) {
      uncrowded(token.holders(side), CROWD + 1).forEach(action);
    }
  }

  private static List<ObjectId> uncrowded(List<ObjectId> holders, int most) {
    return holders.size() <= most ? holders : List.of();
  }
}
