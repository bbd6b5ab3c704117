package dev.nameplate.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.inventory.Inventory;
import dev.nameplate.core.inventory.Lookup;
import dev.nameplate.core.inventory.Wanted;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.testbed.ec2.FakeEc2;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Made-up instance IDs, and the wish for them. */
final class Fleet {
  private Fleet() {}

  static String uuid(int number) {
    return "5e7d836b-f026-4ea1-88a2-%012x".formatted(number);
  }

  static String ec2Id(int number) {
    return "i-%017x".formatted(number);
  }

  static String address(int number) {
    return "10.0." + number / 250 + "." + (number % 250 + 1);
  }

  static Wanted old(String providerId) {
    return new Wanted(new ProviderId(providerId), Instant.EPOCH);
  }

  /** The servers 0 to {@code count - 1}. */
  static List<Wanted> servers(int count) {
    return IntStream.range(0, count)
        .mapToObj(number -> old("openstack:///" + uuid(number)))
        .toList();
  }

  static List<Wanted> ec2Instances(int count) {
    return IntStream.range(0, count)
        .mapToObj(number -> old("aws:///eu-west-1a/" + ec2Id(number)))
        .toList();
  }

  static FakeOpenStack openStackWith(int count) {
    FakeOpenStack fake = new FakeOpenStack();
    IntStream.range(0, count)
        .forEach(number -> fake.add(uuid(number), "w-" + number, address(number)));
    return fake;
  }

  static FakeEc2 ec2With(int count) {
    FakeEc2 fake = new FakeEc2();
    IntStream.range(0, count)
        .forEach(number -> fake.add(ec2Id(number), address(number), Map.of("role", "worker")));
    return fake;
  }

  static String reason(Inventory inventory, String id) {
    assertThat(inventory.lookup(id)).isInstanceOf(Lookup.Unknown.class);
    return ((Lookup.Unknown) inventory.lookup(id)).reason();
  }
}
