package dev.nameplate.core.identity;

import dev.nameplate.core.finding.Finding;
import org.jspecify.annotations.Nullable;

/** How a machine gives up its kubelet credentials, for remedies. */
public final class Leaving {
  private Leaving() {}

  public static String step(@Nullable Distribution distribution) {
    if (distribution == null) {
      return "remove kubelet's credentials";
    }
    return switch (distribution) {
      case KUBEADM -> "run 'kubeadm reset'";
      case K3S, RKE2 ->
          "remove /var/lib/rancher/"
              + distribution.id()
              + "/agent/client-kubelet.* and /etc/rancher/node";
      case OPENSHIFT ->
          "remove /var/lib/kubelet/pki, /var/lib/kubelet/kubeconfig and /etc/kubernetes/node.env";
    };
  }

  static Finding clone(Verdict.Other verdict, @Nullable Distribution distribution) {
    boolean remembersPassword =
        distribution == Distribution.K3S || distribution == Distribution.RKE2;
    return AgentCode.MACHINE_CLONED.error(
        "kubelet is held back: its credentials belong to "
            + verdict.pinnedId()
            + ", and this machine is "
            + verdict.found(),
        "for a clone, "
            + step(distribution)
            + ", then join under a new name. For a replacement, first save the old Node's labels"
            + " and taints, check etcd's quorum if it was a member, and delete the Node"
            + (remembersPassword ? ", which also frees its name from the old node password" : "")
            + ". After a hardware repair, run 'nameplate-agent reset --same-machine'");
  }
}
