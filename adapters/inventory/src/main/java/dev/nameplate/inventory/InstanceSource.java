package dev.nameplate.inventory;

import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.inventory.Lookup;
import dev.nameplate.core.inventory.Wanted;
import dev.nameplate.core.node.Scheme;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** One cloud's API. Whatever it cannot answer is a {@link CloudError}. */
public interface InstanceSource extends AutoCloseable {
  /** More than any one cluster's project holds; it also ends a listing that goes in circles. */
  int MOST_INSTANCES = 100_000;

  Scheme scheme();

  /** Whose instances the credentials show, such as "the project a in the region b". */
  String scope();

  /** The region that a cloud controller with the same settings serves, or empty. */
  String region();

  /** How many IDs one pass may look up, so that its cost has a bound. */
  int lookupsPerPass();

  /** Why this cloud's "not found" would say nothing about the instance, if so. */
  Optional<String> cannotDeny(Wanted wanted);

  /**
   * Hands over each instance as its page arrives.
   *
   * @param wanted instance IDs that make it worth looking in further regions
   */
  void list(Set<String> wanted, Consumer<Instance> each);

  /** Asks for each instance by its ID. */
  void lookUp(List<String> ids, BiConsumer<String, Lookup> answer);

  @Override
  default void close() {}
}
