package dev.nameplate.controller.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.cluster.Observed;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Pool;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MirrorTest {
  private final Mirror mirror = new Mirror(List.of(Kind.NODE, Kind.POOL));

  @BeforeEach
  void listNodes() {
    apply(new Update.Whole(Kind.NODE, Coverage.READ, List.of()));
  }

  @Test
  void pagesAreIndexedWhileNothingIsPlannedAndGoIfTheListingFails() {
    apply(new Update.Page(Kind.POOL, pools("first")));
    assertThat(names()).containsExactly("first");
    assertThat(mirror.isComplete()).isFalse();

    apply(new Update.Whole(Kind.POOL, new Coverage.Unknown("cut short"), List.of()));
    assertThat(names()).isEmpty();
  }

  @Test
  void noPlanSeesAPartOfAKind() {
    apply(new Update.Whole(Kind.POOL, new Coverage.Unknown("forbidden"), List.of()));
    apply(new Update.Page(Kind.POOL, pools("first")));

    assertThat(mirror.isComplete()).isTrue();
    assertThat(names()).isEmpty();
  }

  @Test
  void aListingDropsWhatOnlyAnEarlierOneHad() {
    apply(new Update.Whole(Kind.POOL, Coverage.READ, pools("old", "same")));
    apply(new Update.Interrupted(Kind.POOL));
    apply(new Update.Page(Kind.POOL, pools("abandoned")));
    apply(new Update.Whole(Kind.POOL, Coverage.READ, pools("new", "same")));

    assertThat(names()).containsExactly("new", "same");
  }

  private void apply(Update update) {
    mirror.apply(update, id -> {});
  }

  private List<String> names() {
    return mirror.cluster().ids(Kind.POOL).stream().map(ObjectId::name).toList();
  }

  private static List<Observed> pools(String... names) {
    return Stream.of(names)
        .map(name -> new Meta(new ObjectId(Kind.POOL, "", name), name, Instant.EPOCH, false))
        .map(meta -> new Observed(new Pool(meta, null), "1"))
        .toList();
  }
}
