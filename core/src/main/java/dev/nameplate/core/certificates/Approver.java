package dev.nameplate.core.certificates;

import dev.nameplate.core.certificates.CertificateRequest.Purpose;
import dev.nameplate.core.certificates.CertificateRequest.State;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.inventory.Instance;
import dev.nameplate.core.link.Link;
import dev.nameplate.core.link.Linker;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.core.node.IpAddress;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.plan.Linked;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a record that no kubelet can write vouches for a certificate request. It never
 * denies one.
 */
public final class Approver {
  private static final Duration ADMISSION_TIME = Duration.ofHours(2);
  private static final String OPENSHIFT_BOOTSTRAPPER =
      "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper";
  private static final String CHECK_BY_HAND =
      "if you know the requester, approve it by hand with 'kubectl certificate approve'";

  public sealed interface Verdict {
    record Approve(ObjectId witness) implements Verdict {}

    record Wait(String cause, String remedy) implements Verdict {}
  }

  private final Cluster cluster;
  private final Instant now;
  private final String instanceMarker;

  /**
   * @param instanceMarker the metadata {@code key} or {@code key=value} of this cluster's
   *     instances, or nothing
   */
  public Approver(Cluster cluster, Instant now, String instanceMarker) {
    this.cluster = cluster;
    this.now = now;
    this.instanceMarker = instanceMarker;
  }

  public Verdict judge(CertificateRequest request) {
    String fault = shapeFault(request);
    if (fault != null) {
      return new Verdict.Wait(
          "it is not a request that kubelet makes: " + fault,
          "find out who made it, and delete it");
    }
    if (cluster.isUnknown(Kind.MACHINE) || cluster.isUnknown(Kind.CAPI_MACHINE)) {
      return new Verdict.Wait("Machines cannot be read", "let Nameplate list Machines");
    }
    return request.purpose() == Purpose.CLIENT ? client(request) : serving(request);
  }

  /** The finding for a request that is still pending, whatever the verdict. */
  public static Finding pending(CertificateRequest request, Verdict verdict) {
    Verdict.Wait wait =
        verdict instanceof Verdict.Wait reason
            ? reason
            : new Verdict.Wait(
                "its Machine or instance vouches for it, but no approver has approved it",
                "set nameplate.csr.approve, or approve it by hand");
    return Finding.of(ClusterCode.CSR_PENDING, Severity.WARNING, wait.cause(), wait.remedy())
        .about(request.id().toString())
        .withEvidence(
            request.id()
                + " from "
                + request.requester()
                + " asks for '"
                + String.join(", ", request.commonNames())
                + "'")
        .withConsequence(
            request.purpose() == Purpose.CLIENT
                ? "the node cannot join, or loses its access when its certificate expires"
                : "kubectl logs and exec, and metrics, fail on the Node");
  }

  private static @Nullable String shapeFault(CertificateRequest request) {
    if (!DnsNames.isSubdomain(request.nodeName())) {
      return "its common name is not system:node:<name>";
    }
    if (!request.organizations().equals(List.of("system:nodes"))) {
      return "its organization is not just system:nodes";
    }
    Set<String> usages = new HashSet<>(request.usages());
    usages.remove("key encipherment");
    boolean client = request.purpose() == Purpose.CLIENT;
    if (!usages.equals(Set.of("digital signature", client ? "client auth" : "server auth"))) {
      return "its usages do not fit its signer";
    }
    boolean named = !request.dnsNames().isEmpty() || !request.ips().isEmpty();
    return request.hasOtherNames() || named == client
        ? "its alternative names do not fit its signer"
        : null;
  }

  private Verdict client(CertificateRequest request) {
    if (request.requester().startsWith(CertificateRequest.NODE_PREFIX)) {
      return new Verdict.Wait(
          "it is a renewal, which kube-controller-manager approves",
          "bind the role system:certificates.k8s.io:certificatesigningrequests:selfnodeclient to"
              + " the group system:nodes");
    }
    if (!request.requester().equals(OPENSHIFT_BOOTSTRAPPER)
        && !(request.requester().startsWith("system:bootstrap:")
            && request.groups().contains("system:bootstrappers"))) {
      return new Verdict.Wait("the requester is not a bootstrap identity", CHECK_BY_HAND);
    }
    String name = request.nodeName();
    if (cluster.find(ObjectId.node(name), ClusterObject.class).isPresent()) {
      return new Verdict.Wait(
          "a Node already has that name",
          "if that Node is gone for good, delete it; otherwise " + CHECK_BY_HAND);
    }
    List<ClusterObject> witnesses = witnesses(name);
    if (witnesses.isEmpty()) {
      return nobodyNamed();
    }
    List<ClusterObject> free = witnesses.stream().filter(this::isFree).toList();
    if (free.size() != 1) {
      return new Verdict.Wait(
          free.isEmpty()
              ? "the Machine or instance of that name already has a Node, or is paused or being"
                  + " deleted"
              : "more than one Machine or instance has that name",
          "give each machine a name of its own; " + CHECK_BY_HAND);
    }
    ClusterObject witness = free.get(0);
    if (witness instanceof Instance && cluster.isUnknown(Kind.INSTANCE)) {
      return nobodyNamed();
    }
    if (now.isAfter(witness.meta().created().plus(ADMISSION_TIME))) {
      return new Verdict.Wait(
          "the Machine or instance of that name is more than two hours old", CHECK_BY_HAND);
    }
    return admittedAnotherKey(witness, request)
        ? new Verdict.Wait(
            "a request with another key was already approved for that machine",
            "find out who made each request; " + CHECK_BY_HAND)
        : new Verdict.Approve(witness.id());
  }

  private Verdict nobodyNamed() {
    if (!instanceMarker.isEmpty()
        && cluster.coverage(Kind.INSTANCE) instanceof Coverage.Unknown unknown) {
      return new Verdict.Wait(
          "the cloud could not be checked: " + unknown.reason(), "check the cloud credentials");
    }
    return new Verdict.Wait(
        "no Machine"
            + (instanceMarker.isEmpty() ? "" : " or instance of this cluster")
            + " has that name",
        "name the node like its Machine or instance; without Machines, set"
            + " nameplate.csr.instance-metadata; "
            + CHECK_BY_HAND);
  }

  /** A Machine and its own instance are one witness. */
  private List<ClusterObject> witnesses(String name) {
    List<Machine> machines =
        cluster.machineLinks().named(name).stream()
            .flatMap(id -> cluster.find(id, Machine.class).stream())
            .toList();
    Stream<ClusterObject> instances =
        cluster.instanceLinks().named(name).stream()
            .flatMap(id -> cluster.find(id, Instance.class).stream())
            .filter(this::isOurs)
            .filter(
                instance ->
                    machines.stream()
                        .noneMatch(
                            machine ->
                                machine.providerId() == null
                                    || machine.providerId().sameInstance(instance.providerId())))
            .flatMap(this::machinesOrItself);
    return Stream.concat(machines.stream(), instances).distinct().toList();
  }

  private Stream<ClusterObject> machinesOrItself(Instance instance) {
    List<ObjectId> machines = cluster.machinesWith(instance.providerId());
    return machines.isEmpty()
        ? Stream.of(instance)
        : machines.stream().flatMap(id -> cluster.find(id, ClusterObject.class).stream());
  }

  private boolean isOurs(Instance instance) {
    int equals = instanceMarker.indexOf('=');
    return equals < 0
        ? !instanceMarker.isEmpty() && instance.metadata().containsKey(instanceMarker)
        : instanceMarker
            .substring(equals + 1)
            .equals(instance.metadata().get(instanceMarker.substring(0, equals)));
  }

  private boolean isFree(ClusterObject witness) {
    if (witness instanceof Machine machine
        && (machine.nodeRef() != null
            || Linked.isLeftAlone(machine, cluster)
            || (machine.isClusterApi() && cluster.managesSeveralClusters()))) {
      return false;
    }
    return links(witness.id()).claimants(witness.id()).values().stream()
        .noneMatch(link -> link instanceof Link.Proven || link instanceof Link.Contested);
  }

  /** A machine has several names, and one key for all of them. */
  private boolean admittedAnotherKey(ClusterObject witness, CertificateRequest request) {
    Set<String> names = new HashSet<>(links(witness.id()).namesOf(witness.id()));
    if (witness instanceof Machine machine && machine.providerId() != null) {
      cluster
          .instancesWith(machine.providerId())
          .forEach(instance -> names.addAll(links(instance).namesOf(instance)));
    }
    return names.stream()
        .flatMap(
            name ->
                cluster
                    .referrers(
                        CertificateRequest.group(State.APPROVED, name), CertificateRequest.class)
                    .stream())
        .anyMatch(
            other ->
                other.purpose() == Purpose.CLIENT
                    && names.contains(other.nodeName())
                    && !other.keyDigest().equals(request.keyDigest()));
  }

  private Verdict serving(CertificateRequest request) {
    if (!request.requester().equals(request.commonNames().get(0))
        || !request.groups().contains("system:nodes")) {
      return new Verdict.Wait(
          "the requester is not the node that it names", "find out who made it, and delete it");
    }
    Linked linked =
        cluster.node(request.nodeName()).map(node -> Linked.of(node, cluster)).orElse(null);
    if (linked == null) {
      return new Verdict.Wait("its Node has not registered", "check kubelet's log");
    }
    List<ClusterObject> witnesses = new ArrayList<>();
    List<NodeAddress> addresses = new ArrayList<>();
    if (linked.machine() != null && linked.isMachineAnchored()) {
      witnesses.add(linked.machine());
      addresses.addAll(linked.machine().addresses());
    }
    if (linked.instance() != null && linked.isInstanceAnchored()) {
      witnesses.add(linked.instance());
      addresses.addAll(linked.instance().addresses());
    }
    if (witnesses.isEmpty()) {
      return new Verdict.Wait(
          "the Node has no anchored link to a Machine or instance",
          "see 'nameplate explain' for the Node; " + CHECK_BY_HAND);
    }
    Set<String> own = new HashSet<>();
    witnesses.forEach(witness -> own.addAll(links(witness.id()).namesOf(witness.id())));
    Set<IpAddress> ips =
        addresses.stream()
            .filter(NodeAddress::isIp)
            .flatMap(address -> IpAddress.parse(address.address()).stream())
            .collect(Collectors.toSet());
    List<String> foreign =
        Stream.concat(
                request.dnsNames().stream().filter(name -> !own.contains(DnsNames.canonical(name))),
                request.ips().stream().filter(ip -> !ips.contains(ip)).map(IpAddress::value))
            .toList();
    return foreign.isEmpty()
        ? new Verdict.Approve(witnesses.get(0).id())
        : new Verdict.Wait(
            "it asks for "
                + String.join(", ", foreign.subList(0, Math.min(5, foreign.size())))
                + ", which its Machine or instance does not have",
            "correct the node's addresses or its Machine's; " + CHECK_BY_HAND);
  }

  private Linker links(ObjectId witness) {
    return witness.kind() == Kind.INSTANCE ? cluster.instanceLinks() : cluster.machineLinks();
  }
}
