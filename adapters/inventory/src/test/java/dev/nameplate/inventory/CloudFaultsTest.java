package dev.nameplate.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.inventory.Inventory;
import dev.nameplate.core.inventory.Lookup;
import dev.nameplate.core.inventory.Wanted;
import dev.nameplate.inventory.ec2.Ec2Source;
import dev.nameplate.testbed.cloud.FakeCloud;
import dev.nameplate.testbed.cloud.FakeCloud.Call;
import dev.nameplate.testbed.cloud.Fault;
import dev.nameplate.testbed.ec2.FakeEc2;
import dev.nameplate.testbed.openstack.CloudConfs;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Unknown is not absent: no fault, at any step, makes an instance that exists look gone. */
class CloudFaultsTest {
  private static final Duration SHORT = Duration.ofSeconds(3);
  private static final Duration AMPLE = Duration.ofMinutes(2);

  @TestFactory
  Stream<DynamicTest> openStack() {
    return trials(
        List.of(Call.LOGIN, Call.LIST, Call.LOOKUP),
        (call, fault) -> {
          try (FakeOpenStack fake = Fleet.openStackWith(5)) {
            fake.pageSize(2);
            fake.unlist(Fleet.uuid(4));
            Function<Duration, Cloud> cloud =
                timeout ->
                    Cloud.openStack(
                        CloudConfs.write(
                            fake.login(),
                            "[Metadata]",
                            "request-timeout = " + timeout.toSeconds() + "s"),
                        Map.of());
            trial(fake, call, fault, cloud, Fleet.servers(5), Fleet.uuid(4));
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> ec2() {
    return trials(
        List.of(Call.LIST, Call.LOOKUP),
        (call, fault) -> {
          try (FakeEc2 fake = Fleet.ec2With(5)) {
            fake.pageSize(2);
            fake.unlist(Fleet.ec2Id(4));
            Function<Duration, Cloud> cloud =
                timeout ->
                    new Cloud(
                        new Ec2Source(FakeEc2.REGION, fake.environment(), timeout),
                        Clock.systemUTC());
            trial(fake, call, fault, cloud, Fleet.ec2Instances(5), Fleet.ec2Id(4));
          }
        });
  }

  private static void trial(
      FakeCloud fake,
      Call call,
      Fault fault,
      Function<Duration, Cloud> connect,
      List<Wanted> wanted,
      String unlisted) {
    // A listing fails on its second page.
    fake.fail(call, fault, call == Call.LIST ? 1 : 0, Integer.MAX_VALUE);
    boolean hangs = fault instanceof Fault.Hang;
    try (Cloud cloud = connect.apply(hangs ? SHORT : AMPLE)) {
      Inventory inventory = cloud.snapshot(wanted);

      assertThat(inventory.absent()).isEmpty();
      assertThat(inventory.problem()).isNotBlank().doesNotContain("planted-secret");
      assertThat(inventory.lookup(unlisted)).isInstanceOf(Lookup.Unknown.class);
      assertThat(fake.calls(call)).isLessThanOrEqualTo(4);

      fake.heal();
      if (!hangs) {
        assertThat(cloud.snapshot(wanted).instances()).hasSize(5);
      }
    }
  }

  /** They run side by side, since each mostly waits. */
  private static Stream<DynamicTest> trials(List<Call> calls, BiConsumer<Call, Fault> trial) {
    List<DynamicTest> tests = new ArrayList<>();
    for (Call call : calls) {
      for (Fault fault : Fault.all()) {
        CompletableFuture<Void> outcome =
            CompletableFuture.runAsync(
                () -> trial.accept(call, fault), task -> new Thread(task).start());
        tests.add(DynamicTest.dynamicTest(call + " " + fault, outcome::join));
      }
    }
    return tests.stream();
  }
}
