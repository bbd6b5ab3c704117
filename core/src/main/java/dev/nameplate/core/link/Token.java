package dev.nameplate.core.link;

import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.link.TraitIndex.Side;
import java.util.ArrayList;
import java.util.List;

/** One entry of the index: a name, address or ID, and who has it. */
final class Token {
  private final String text;

  // A list of fewer than two is immutable, so that all of an object's tokens can share one.
  private List<ObjectId> nodes = List.of();
  private List<ObjectId> machines = List.of();
  private List<ObjectId> instances = List.of();

  Token(String text) {
    this.text = text;
  }

  String text() {
    return text;
  }

  List<ObjectId> holders(Side side) {
    return switch (side) {
      case NODES -> nodes;
      case MACHINES -> machines;
      case INSTANCES -> instances;
    };
  }

  boolean isUnused() {
    return nodes.isEmpty() && machines.isEmpty() && instances.isEmpty();
  }

  /**
   * @param alone an immutable list of just the new holder
   */
  void add(List<ObjectId> alone) {
    Side side = Side.of(alone.get(0));
    List<ObjectId> holders = holders(side);
    if (holders.size() > 1) {
      holders.addAll(alone);
    } else {
      set(side, holders.isEmpty() ? alone : new ArrayList<>(List.of(holders.get(0), alone.get(0))));
    }
  }

  void remove(ObjectId id) {
    Side side = Side.of(id);
    List<ObjectId> holders = holders(side);
    if (holders.size() > 2) {
      holders.remove(id);
    } else {
      set(side, List.copyOf(holders.stream().filter(holder -> !holder.equals(id)).toList()));
    }
  }

  private void set(Side side, List<ObjectId> holders) {
    switch (side) {
      case NODES -> nodes = holders;
      case MACHINES -> machines = holders;
      case INSTANCES -> instances = holders;
    }
  }
}
