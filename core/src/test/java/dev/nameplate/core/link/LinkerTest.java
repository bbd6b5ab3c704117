package dev.nameplate.core.link;

import static dev.nameplate.core.Sketch.named;
import static dev.nameplate.core.Sketch.uuid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.core.Sketch;
import dev.nameplate.core.World;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Host;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.node.WellKnown;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinkerTest {
  private static final String U1 = "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01";

  private static String verdict(Sketch node, ClusterObject... others) {
    Link link = new World(others).put(node.node()).cluster.machineLinks().link(node.node().id());
    return link instanceof Link.Proven proven
        ? (proven.counterpart().isAnchored() ? "anchored " : "proven ")
            + proven.counterpart().id().name()
        : link.getClass().getSimpleName();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        U1,
        "5C1E0A52-7B3D-4E19-9A60-0D2F4B6C8E01",
        "520a1e5c-3d7b-194e-9a60-0d2f4b6c8e01"
      })
  void aSystemUuidProvesInAnyCaseAndByteOrder(String uuid) {
    assertThat(verdict(named("n").hardware(uuid), named("m").id("vsphere://" + U1).machine()))
        .isEqualTo("proven m");
  }

  @Test
  void providerIdsProveHoweverTheyAreSpelt() {
    assertThat(
            verdict(
                named("n").id("openstack://north/" + U1),
                named("m").id("openstack:///" + U1).machine()))
        .isEqualTo("proven m");
    assertThat(
            verdict(
                named("m").id("aws:////i-0a1"), named("m").id("aws:///eu-west-1a/i-0a1").machine()))
        .isEqualTo("anchored m");
  }

  @Test
  void weakSignalsProveOnlyTogether() {
    Machine machine =
        named("m").ip("2001:db8::7").address("InternalDNS", "W-1.Example.com.").machine();

    assertThat(verdict(named("w-1").ip("2001:0DB8:0:0:0:0:0:7"), machine)).isEqualTo("anchored m");
    assertThat(verdict(named("w-1"), machine)).isEqualTo("Unproven");
    assertThat(verdict(named("w-2").ip("2001:db8::7"), machine)).isEqualTo("Unproven");
    assertThat(verdict(named("w-1.example.org").ip("2001:db8::7"), machine)).isEqualTo("Unproven");
  }

  @Test
  void aNameMadeFromTheAddressIsNoSecondSignal() {
    assertThat(
            verdict(
                named("dhcp-192-0-2-7").ip("192.0.2.7"),
                named("m").ip("192.0.2.7").address("Hostname", "dhcp-192-0-2-7").machine()))
        .isEqualTo("Unproven");
  }

  @Test
  void anotherUuidVetoesWeakEvidenceButAPlaceholderDoesNot() {
    Machine machine = named("m").server("m").ip("192.0.2.7").machine();

    assertThat(verdict(named("m").ip("192.0.2.7").hardware(U1), machine)).isEqualTo("Contradicted");
    assertThat(
            verdict(
                named("m").ip("192.0.2.7").hardware("03000200-0400-0500-0006-000700080009"),
                machine))
        .isEqualTo("anchored m");
  }

  @Test
  void aUuidThatTwoNodesShareIsNoEvidence() {
    assertThat(
            verdict(
                named("n").hardware(U1),
                named("m").id("ovirt://" + U1).machine(),
                named("twin").hardware(U1).node()))
        .isEqualTo("Unproven");
  }

  @Test
  void aLinkMustBeUniqueInBothDirections() {
    assertThat(
            verdict(
                named("n").server("s"),
                named("m1").server("s").machine(),
                named("m2").server("s").machine()))
        .isEqualTo("Contradicted");
    assertThat(
            verdict(
                named("n").server("s"),
                named("m").server("s").machine(),
                named("rival").server("s").node()))
        .isEqualTo("Contested");
  }

  @Test
  void theHolderKeepsAMachineUntilItsUidIsGone() {
    Machine machine = named("m").server("s").heldBy("first").machine();

    assertThat(verdict(named("first").server("s"), machine, named("second").server("s").node()))
        .isEqualTo("anchored m");
    assertThat(verdict(named("second").server("s"), machine, named("first").node()))
        .isEqualTo("Contested");
    assertThat(verdict(named("second").server("s"), machine, named("first").uid("another").node()))
        .isEqualTo("proven m");
  }

  @Test
  void anAdministratorsWordProvesAndExcludes() {
    Machine machine = named("m").server("s").declaring("chosen").machine();

    assertThat(verdict(named("chosen"), machine)).isEqualTo("anchored m");
    assertThat(verdict(named("m").server("s"), machine)).isEqualTo("Contradicted");
    assertThat(verdict(named("chosen").server("other"), machine)).isEqualTo("Contradicted");
  }

  @Test
  void aHostIsKnownByItsUidSerialOrMac() {
    Machine machine = named("m").machine();
    Host host =
        new Host(
            named("h").meta(Kind.HOST, "ns"),
            machine.id(),
            "provisioned",
            "52:54:00:AB:CD:EF",
            new Host.Hardware("", "CZ 1234", List.of(), List.of()));

    assertThat(verdict(named("n").label(WellKnown.METAL3_UUID, "uid-h"), machine, host))
        .isEqualTo("proven m");
    assertThat(verdict(named("n").label(WellKnown.SERIAL, "CZ-1234"), machine, host))
        .isEqualTo("proven m");
    assertThat(verdict(named("h").label(WellKnown.MAC, "52-54-00-ab-cd-ef"), machine, host))
        .isEqualTo("anchored m");
    assertThat(verdict(named("n").label(WellKnown.SERIAL, "CZ-9999"), machine, host))
        .isEqualTo("Unproven");
  }
}
