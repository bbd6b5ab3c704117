package dev.nameplate.core.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodeValuesTest {
  @ParameterizedTest
  @CsvSource({
    "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01,"
        + " openstack://north/5C1E0A52-7B3D-4E19-9A60-0D2F4B6C8E01, true",
    "vsphere://5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01,"
        + " vsphere://520a1e5c-3d7b-194e-9a60-0d2f4b6c8e01, true",
    "aws:///eu-west-1a/i-0aaa, aws:////i-0aaa, true",
    "aws:///eu-west-1a/i-0aaa, i-0aaa, true",
    "azure:///subscriptions/s/resourceGroups/G/providers/x/vm,"
        + " azure:////subscriptions/s/resourcegroups/g/providers/x/vm, true",
    "baremetalhost:///ns/h/u1, baremetalhost:///ns/h, true",
    "baremetalhost:///ns/h/u1, baremetalhost:///ns/h/u2, false",
    "gce://p/a/vm, gce://p/b/vm, false",
    "hcloud://7, hrobot://7, false"
  })
  void spellingsOfOneInstanceAreTheSame(String one, String other, boolean same) {
    assertThat(new ProviderId(one).sameInstance(new ProviderId(other))).isEqualTo(same);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "openstack:///",
        "openstack:///i-00000001",
        "aws:///a/vm",
        "worker-1",
        "gce://p/vm"
      })
  void anIdThatItsReaderRefusesIsNeverMade(String id) {
    assertThatThrownBy(() -> ProviderId.checked(id)).isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "00000000-0000-0000-0000-000000000000",
        "FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF",
        "03000200-0400-0500-0006-000700080009",
        "00020003-0004-0005-0006-000700080009",
        "Not Settable"
      })
  void firmwarePlaceholdersIdentifyNothing(String uuid) {
    assertThat(HardwareUuid.parse(uuid)).isEmpty();
  }

  @Test
  void addressesCompareAsAddresses() {
    assertThat(IpAddress.parse("2001:DB8:0:0::07")).contains(new IpAddress("2001:db8::7"));
    assertThat(IpAddress.parse("::ffff:192.0.2.7")).contains(new IpAddress("192.0.2.7"));
    assertThat(
            Stream.of("", "7", "192.0.2", "192.0.2.0/24", "192.0.2.*", "worker")
                .flatMap(text -> IpAddress.parse(text).stream()))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "DB-2., db-2.corp.example, true",
    "db-2.a.example, db-2.b.example, false",
    "db-2, db-20, false"
  })
  void aDomainMayBeOnOneSideOnly(String one, String other, boolean same) {
    assertThat(DnsNames.sameHost(one, other)).isEqualTo(same);
  }

  @ParameterizedTest
  @CsvSource({
    "node-role.kubernetes.io/infra, true",
    "a.node-restriction.kubernetes.io/x, true",
    "k8s.io/x, true",
    "topology.kubernetes.io/zone, false",
    "node.kubernetes.io/x, false",
    "notkubernetes.io/x, false",
    "pool, false"
  })
  void protectedLabelsAreThoseThatAKubeletCannotSet(String key, boolean isProtected) {
    assertThat(Labels.isProtected(key)).isEqualTo(isProtected);
  }
}
