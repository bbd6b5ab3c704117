package dev.nameplate.core.link;

import dev.nameplate.core.link.Evidence.Signal;
import dev.nameplate.core.link.TraitIndex.Side;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.core.node.HardwareUuid;
import dev.nameplate.core.node.IpAddress;
import dev.nameplate.core.node.ProviderId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The evidence table: what a Node and one Machine or instance have for and against each other. */
final class Comparison {
  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,9}");

  private final TraitIndex index;
  private final Side counterparts;
  private final String nodeName;
  private final Traits node;
  private final Traits other;
  private final List<Evidence> evidence = new ArrayList<>(4);

  Comparison(TraitIndex index, Side counterparts, String nodeName, Traits node, Traits other) {
    this.index = index;
    this.counterparts = counterparts;
    this.nodeName = nodeName;
    this.node = node;
    this.other = other;
  }

  List<Evidence> evidence() {
    records();
    providerIds();
    hardware();
    addressAndName();
    return evidence;
  }

  private void records() {
    if (!other.declaredNode().isEmpty()) {
      add(
          other.declaredNode().equals(nodeName) ? Signal.DECLARED : Signal.OTHER_DECLARED,
          other.declaredNode());
    }
    if (other.nodeRef() != null && other.nodeRef().name().equals(nodeName)) {
      add(Signal.NODE_REF, nodeName);
    }
  }

  private void providerIds() {
    ProviderId mine = node.providerId();
    ProviderId theirs = other.providerId();
    if (mine != null && theirs != null) {
      add(
          mine.sameInstance(theirs) ? Signal.PROVIDER_ID : Signal.OTHER_PROVIDER_ID,
          mine.equals(theirs) ? mine.value() : mine + " and " + theirs);
    }
  }

  private void hardware() {
    HardwareUuid uuid = node.uuid();
    if (uuid != null && other.uuid() != null) {
      if (!uuid.sameMachine(other.uuid())) {
        add(Signal.OTHER_HARDWARE, uuid + ", not " + other.uuid());
      } else {
        add(
            index.isShared(Traits.uuidToken(uuid), Side.NODES)
                ? Signal.DUPLICATED_ID
                : Signal.SYSTEM_UUID,
            uuid.value());
      }
    }
    hostValue(Signal.HOST_UID, node.hostUid(), other.hostUid(), Traits::hostToken);
    hostValue(Signal.SERIAL, node.serial(), other.serial(), Traits::serialToken);
    for (String mac : node.macs()) {
      // A host can have interfaces that inspection did not see, so another MAC proves nothing.
      if (other.macs().contains(mac)) {
        hostValue(Signal.MAC, mac, mac, Traits::macToken);
      }
    }
  }

  private void hostValue(Signal signal, String mine, String theirs, UnaryOperator<String> token) {
    if (mine.isEmpty() || theirs.isEmpty()) {
      return;
    }
    if (!mine.equals(theirs)) {
      add(Signal.OTHER_HARDWARE, mine + ", not " + theirs);
    } else {
      add(
          index.isShared(token.apply(mine), Side.NODES)
                  || index.isShared(token.apply(mine), counterparts)
              ? Signal.DUPLICATED_ID
              : signal,
          mine);
    }
  }

  private void addressAndName() {
    List<String> shared =
        node.ips().stream().filter(other.ips()::contains).map(IpAddress::value).sorted().toList();
    if (!shared.isEmpty()) {
      add(Signal.ADDRESS, String.join(", ", shared));
    }
    other.names().stream()
        .filter(name -> DnsNames.sameHost(nodeName, name))
        .min(Comparator.naturalOrder())
        .ifPresent(
            name ->
                add(
                    shared.stream().anyMatch(this::nameSpells)
                        ? Signal.NAME_FROM_ADDRESS
                        : Signal.NAME,
                    name));
  }

  /** As in {@code dhcp-192-0-2-7}, {@code 7.2.0.192.example} or {@code ip-2001-db8--7}. */
  private boolean nameSpells(String ip) {
    if (ip.contains(":")) {
      return nodeName.contains(ip.replace(':', '-'));
    }
    List<Integer> inName = numbers(nodeName);
    if (inName.size() < 4) {
      return false;
    }
    List<Integer> octets = numbers(ip);
    List<Integer> reversed = List.of(octets.get(3), octets.get(2), octets.get(1), octets.get(0));
    return Collections.indexOfSubList(inName, octets) >= 0
        || Collections.indexOfSubList(inName, reversed) >= 0;
  }

  private static List<Integer> numbers(String text) {
    List<Integer> numbers = new ArrayList<>();
    for (Matcher number = NUMBER.matcher(text); number.find(); ) {
      numbers.add(Integer.parseInt(text, number.start(), number.end(), 10));
    }
    return numbers;
  }

  private void add(Signal signal, String detail) {
    evidence.add(new Evidence(signal, detail));
  }
}
