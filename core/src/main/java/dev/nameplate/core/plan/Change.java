package dev.nameplate.core.plan;

import dev.nameplate.core.certificates.CertificateRequest;
import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.Node;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.core.keys.CarriedTemplate;
import dev.nameplate.core.keys.Edit;
import dev.nameplate.core.node.NodeAddress;
import dev.nameplate.core.node.ProviderId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One write. Each is made only if its object is still as the plan saw it. */
public sealed interface Change {
  ObjectId object();

  /** Whether it can be taken back. A providerID can be set only once. */
  default boolean isReversible() {
    return true;
  }

  /** The ID, labels, annotations and taints of a Node, in one patch. */
  record OfNode(Node node, @Nullable ProviderId providerId, List<Edit> edits) implements Change {
    @Override
    public ObjectId object() {
      return node.id();
    }

    @Override
    public boolean isReversible() {
      return providerId == null;
    }
  }

  /** The spec of an OpenShift Machine. */
  record OfMachine(Machine machine, @Nullable ProviderId providerId, List<Edit> edits)
      implements Change {
    @Override
    public ObjectId object() {
      return machine.id();
    }

    @Override
    public boolean isReversible() {
      return providerId == null;
    }
  }

  record OfNodeRef(Machine machine, Node node) implements Change {
    @Override
    public ObjectId object() {
      return machine.id();
    }
  }

  record OfAddresses(Node node, List<NodeAddress> addresses) implements Change {
    @Override
    public ObjectId object() {
      return node.id();
    }
  }

  record OfCarriedTemplate(MachineSet set, CarriedTemplate carried) implements Change {
    @Override
    public ObjectId object() {
      return set.id();
    }
  }

  record OfPolicyStatus(Policy policy, Policy.Status status) implements Change {
    @Override
    public ObjectId object() {
      return policy.id();
    }
  }

  /**
   * @param witness the Machine or instance that vouches for the request
   */
  record Approval(CertificateRequest request, ObjectId witness) implements Change {
    @Override
    public ObjectId object() {
      return request.id();
    }

    @Override
    public boolean isReversible() {
      return false;
    }
  }
}
