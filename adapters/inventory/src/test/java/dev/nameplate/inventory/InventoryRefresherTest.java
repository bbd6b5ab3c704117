package dev.nameplate.inventory;

import static dev.nameplate.inventory.Fleet.uuid;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nameplate.core.inventory.Inventory;
import dev.nameplate.core.inventory.Lookup;
import dev.nameplate.inventory.InventoryRefresher.Pace;
import dev.nameplate.testbed.cloud.FakeCloud.Call;
import dev.nameplate.testbed.cloud.Fault;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InventoryRefresherTest {
  private static final Pace ONLY_WHEN_NUDGED = new Pace(Duration.ofDays(1), Duration.ofMillis(20));

  private final FakeOpenStack fake = Fleet.openStackWith(2);
  private final BlockingQueue<Inventory> published = new LinkedBlockingQueue<>();
  private InventoryRefresher refresher;

  private void start(Pace pace) {
    refresher =
        InventoryRefresher.start(Cloud.openStack(fake.cloudConf(), Map.of()), pace, published::add);
    assertThat(published.remove().problem()).contains("not been listed");
  }

  private Inventory next() throws InterruptedException {
    return requireNonNull(published.poll(2, TimeUnit.MINUTES), "no inventory came");
  }

  @AfterEach
  void stop() {
    if (refresher != null) {
      refresher.close();
    }
    fake.close();
  }

  @Test
  void aNudgeOrANewWishBringsAPass() throws InterruptedException {
    start(ONLY_WHEN_NUDGED);
    assertThat(next().instances()).hasSize(2);

    fake.add(uuid(2), "w-2", "10.0.0.3");
    refresher.nudge();
    assertThat(next().instances()).hasSize(3);

    refresher.want(Fleet.servers(4));
    assertThat(next().absent()).containsExactly(uuid(3));
  }

  @Test
  void nudgesCoalesceWithinTheGap() throws InterruptedException {
    start(new Pace(Duration.ofDays(1), Duration.ofHours(1)));
    next();

    IntStream.range(0, 1000).forEach(unused -> refresher.nudge());

    await()
        .during(Duration.ofMillis(300))
        .atMost(Duration.ofMinutes(1))
        .until(() -> fake.calls(Call.LIST) == 1);
  }

  @Test
  void anOutageIsUnknownAndEndsWithoutANudge() throws InterruptedException {
    start(ONLY_WHEN_NUDGED);
    next();

    fake.fail(Call.LIST, new Fault.Status(403));
    refresher.nudge();
    assertThat(next().lookup(uuid(0))).isInstanceOf(Lookup.Unknown.class);

    fake.heal();
    assertThat(next().instances()).hasSize(2);
  }

  @Test
  void anUnchangedInventoryIsNotHandedOverAgain() throws InterruptedException {
    start(new Pace(Duration.ofMillis(20), Duration.ofMillis(10)));
    next();

    await().atMost(Duration.ofMinutes(2)).until(() -> fake.calls(Call.LIST) > 3);

    assertThat(published).isEmpty();
  }

  @Test
  void aHangingCloudHoldsUpNoCaller() {
    fake.fail(Call.LIST, new Fault.Hang());
    start(ONLY_WHEN_NUDGED);
    await().atMost(Duration.ofMinutes(2)).until(() -> fake.calls(Call.LIST) == 1);

    refresher.want(Fleet.servers(2));
    refresher.nudge();
    refresher.close();

    assertThat(published).isEmpty();
  }

  @Test
  void backOffDoublesToThePeriodAndHonoursTheCloud() {
    assertThat(
            Stream.of(1, 2, 3, 99)
                .map(failures -> Pace.USUAL.backOff(failures, Duration.ZERO).toSeconds()))
        .containsExactly(10L, 20L, 40L, 300L);
    assertThat(Pace.USUAL.backOff(1, Duration.ofMinutes(9))).hasMinutes(9);
  }
}
