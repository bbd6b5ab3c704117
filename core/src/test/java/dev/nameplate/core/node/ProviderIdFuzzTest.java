package dev.nameplate.core.node;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.nameplate.core.inventory.Inventory;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("fuzz")
class ProviderIdFuzzTest {
  /** A cluster can hold any text, and no question about it may fail. */
  @ValueSource(
      strings = {
        "openstack://north/f2123398-6f08-4d57-ab8a-0ba46285c89e"
            + " openstack:///F2123398-6F08-4D57-AB8A-0BA46285C89E",
        "aws:///eu-west-1a/i-0aa i-0aa",
        "other:///",
        "baremetalhost:///ns/host/uid metal3://ns/host/machine",
        "azure:///subscriptions/s/resourceGroups/g/providers/virtualMachineScaleSets/1 hcloud://7"
      })
  @FuzzTest
  void read(String pair) {
    List<ProviderId> ids =
        Arrays.stream(String.valueOf(pair).split(" ", 2))
            .filter(text -> !text.isEmpty())
            .map(ProviderId::new)
            .toList();
    for (ProviderId id : ids) {
      assertThat(id.value()).endsWith(id.autoscalerKey());
      id.hardwareUuid().ifPresent(uuid -> assertThat(id.instanceKey()).endsWith(uuid.key()));
      assertThat(Inventory.instanceId(id.scheme(), id).isPresent())
          .isEqualTo(id.isWellFormed() && !id.segments().isEmpty());
      for (ProviderId other : ids) {
        assertThat(id.sameInstance(other)).isEqualTo(other.sameInstance(id));
      }
    }
  }
}
