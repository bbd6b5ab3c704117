package dev.nameplate.cli.fix;

import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.ClusterCode;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import dev.nameplate.core.finding.FindingCode;
import dev.nameplate.core.finding.Severity;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.core.node.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What only a person can do about a finding, in order.
 *
 * @param reason the finding's code and cause
 */
record ManualSteps(String reason, List<String> nodes, List<String> steps) {
  private static final Set<FindingCode> UNCHANGEABLE =
      Set.of(
          ClusterCode.PROVIDER_ID_MISMATCH,
          ClusterCode.PROVIDER_ID_MALFORMED,
          ClusterCode.PROVIDER_ID_DUPLICATE,
          ClusterCode.PROVIDER_ID_STALE,
          ClusterCode.PROVIDER_ID_FOREIGN,
          ClusterCode.INSTANCE_MISSING,
          ClusterCode.NAME_MISMATCH);

  private static final String NODE_PREFIX = ObjectId.node("").toString();

  /** A Node's providerID and name change only by registering it again. */
  static List<ManualSteps> of(List<Finding> findings, Cluster cluster) {
    List<ManualSteps> all = new ArrayList<>();
    for (Finding finding : findings) {
      List<Node> nodes =
          finding.objects().stream()
              .filter(object -> object.startsWith(NODE_PREFIX))
              .flatMap(object -> cluster.node(object.substring(NODE_PREFIX.length())).stream())
              .filter(node -> node.providerId() != null)
              .toList();
      if (UNCHANGEABLE.contains(finding.code())
          && finding.severity() != Severity.INFO
          && !nodes.isEmpty()) {
        all.add(
            new ManualSteps(
                finding.code().id() + ": " + finding.message(),
                nodes.stream().map(node -> node.id().toString()).toList(),
                steps(finding, nodes)));
      }
    }
    return all;
  }

  private static List<String> steps(Finding finding, List<Node> nodes) {
    // A dump can hold any text as a name, and these lines get pasted into a shell.
    String node =
        nodes.size() == 1 && DnsNames.isSubdomain(nodes.get(0).name())
            ? nodes.get(0).name()
            : "NODE";
    List<String> steps = new ArrayList<>();
    steps.add(
        "On the machine, see what it really is: nameplate-agent identify. If the Node has that"
            + " identity already, it is the other record that is wrong; stop here and correct"
            + " that.");
    steps.add(
        "Save its labels and taints: kubectl get node " + node + " -o yaml > " + node + ".yaml");
    if (nodes.stream().anyMatch(ManualSteps::isControlPlane)) {
      steps.add(
          "For a control-plane Node, check that etcd keeps its quorum without it (etcdctl endpoint"
              + " health --cluster). If the server was replaced, remove its old etcd member.");
    }
    steps.add("Move its pods away: kubectl drain " + node + " --ignore-daemonsets");
    steps.add(
        "On the machine, stop kubelet, and hand it the right identity: nameplate-agent apply");
    if (finding.code() == ClusterCode.NAME_MISMATCH) {
      steps.add(
          "Its client certificate holds the old name. Remove that, run 'nameplate-agent reset',"
              + " apply again with --node-name, and let the node join anew.");
    }
    steps.add("Remove the old Node: kubectl delete node " + node);
    steps.add("Start kubelet, which registers the Node again.");
    steps.add(
        "Give back what its Machine and policies declare: nameplate fix --apply --node "
            + node
            + ". Restore other labels and taints from "
            + node
            + ".yaml.");
    return steps;
  }

  private static boolean isControlPlane(Node node) {
    return Stream.of("control-plane", "master", "etcd")
        .anyMatch(role -> node.keys().labels().containsKey(Labels.ROLE_PREFIX + role));
  }
}
