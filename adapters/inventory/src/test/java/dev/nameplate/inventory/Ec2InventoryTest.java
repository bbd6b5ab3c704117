package dev.nameplate.inventory;

import static dev.nameplate.inventory.Fleet.ec2Id;
import static dev.nameplate.inventory.Fleet.ec2Instances;
import static dev.nameplate.inventory.Fleet.reason;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.inventory.Inventory;
import dev.nameplate.core.inventory.Wanted;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import dev.nameplate.process.Failure;
import dev.nameplate.testbed.cloud.FakeCloud.Call;
import dev.nameplate.testbed.ec2.FakeEc2;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class Ec2InventoryTest {
  private static Inventory snapshot(FakeEc2 fake, List<Wanted> wanted) {
    try (fake;
        Cloud cloud = Cloud.aws(FakeEc2.REGION, fake.environment())) {
      return cloud.snapshot(wanted);
    }
  }

  @Test
  void describesAnInstanceAsTheCloudControllerWould() {
    Instance instance = snapshot(Fleet.ec2With(1), List.of()).instances().get(ec2Id(0));

    String name = "ip-10-0-0-1.eu-west-1.compute.internal";
    assertThat(instance)
        .isEqualTo(
            new Instance(
                ec2Id(0),
                new ProviderId("aws:///eu-west-1a/" + ec2Id(0)),
                name,
                List.of(
                    new NodeAddress("InternalIP", "10.0.0.1"),
                    new NodeAddress("InternalDNS", name),
                    new NodeAddress("Hostname", name)),
                "eu-west-1a",
                "eu-west-1",
                "m5.large",
                Map.of("role", "worker"),
                instance.created()));
  }

  @Test
  void aThousandNodesCostCallsByThePageAndTheBatch() {
    FakeEc2 fake = Fleet.ec2With(700);
    fake.pageSize(250);

    Inventory inventory = snapshot(fake, ec2Instances(1000));

    assertThat(inventory.instances()).hasSize(700);
    assertThat(inventory.absent()).hasSize(300);
    assertThat(fake.calls(Call.LIST)).isEqualTo(3);
    assertThat(fake.calls(Call.LOOKUP)).isEqualTo(2);
  }

  @Test
  void onlyATerminatedInstanceIsGone() {
    FakeEc2 fake = Fleet.ec2With(3);
    fake.state(ec2Id(0), "stopped");
    fake.state(ec2Id(1), "terminated");
    fake.unlist(ec2Id(2));

    Inventory inventory = snapshot(fake, ec2Instances(3));

    assertThat(inventory.instances()).containsOnlyKeys(ec2Id(0), ec2Id(2));
    assertThat(inventory.absent()).containsExactly(ec2Id(1));
  }

  @Test
  void whatThisRegionCannotKnowIsUnknown() {
    Inventory inventory =
        snapshot(
            Fleet.ec2With(1),
            List.of(
                ec2Instances(1).get(0),
                new Wanted(new ProviderId("aws:///eu-west-1a/i-0aa"), Instant.now()),
                Fleet.old("aws:///us-west-2-lax-1a/i-0bb"),
                Fleet.old("aws:///eu-west-1a/0123/fargate-ip-10-0-0-9")));

    assertThat(inventory.absent()).isEmpty();
    assertThat(reason(inventory, "i-0aa")).contains("new");
    assertThat(reason(inventory, "i-0bb")).contains("us-west-2,");
    assertThat(reason(inventory, "fargate-ip-10-0-0-9")).contains("Fargate");
  }

  @Test
  void anEmptyAccountIsSuspected() {
    Inventory inventory = snapshot(new FakeEc2(), ec2Instances(3));

    assertThat(reason(inventory, ec2Id(0))).contains("scope", "eu-west-1");
  }

  @Test
  void aZoneIsNoRegion() {
    assertThatThrownBy(() -> Cloud.aws("eu-west-1a", Map.of()))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("not an AWS region");
  }
}
