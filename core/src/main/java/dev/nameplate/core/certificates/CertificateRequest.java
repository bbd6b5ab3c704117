package dev.nameplate.core.certificates;

import dev.nameplate.core.cluster.ClusterObject;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.node.DnsNames;
import dev.nameplate.core.node.IpAddress;
import java.util.List;
import java.util.Set;

/**
 * A CertificateSigningRequest for one of kubelet's two signers.
 *
 * @param keyDigest tells one public key from another
 * @param hasOtherNames it asks for alternative names that are neither DNS names nor addresses
 */
public record CertificateRequest(
    Meta meta,
    Purpose purpose,
    State state,
    String requester,
    Set<String> groups,
    Set<String> usages,
    List<String> commonNames,
    List<String> organizations,
    List<String> dnsNames,
    List<IpAddress> ips,
    boolean hasOtherNames,
    String keyDigest)
    implements ClusterObject {
  public static final String NODE_PREFIX = "system:node:";

  public enum Purpose {
    CLIENT,
    SERVING
  }

  public enum State {
    PENDING,
    APPROVED,
    DENIED
  }

  public boolean isPending() {
    return state == State.PENDING;
  }

  /** The Node that it asks to be, or nothing. */
  public String nodeName() {
    return commonNames.size() == 1 && commonNames.get(0).startsWith(NODE_PREFIX)
        ? commonNames.get(0).substring(NODE_PREFIX.length())
        : "";
  }

  /** The index entry of the requests in one state for one host, whatever its domain. */
  public static ObjectId group(State state, String hostName) {
    return new ObjectId(Kind.CERTIFICATE_REQUEST, state.name(), DnsNames.firstLabel(hostName));
  }
}
