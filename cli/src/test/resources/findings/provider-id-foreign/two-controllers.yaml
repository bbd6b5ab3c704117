# One controller wrote a scheme that the other cannot parse.
apiVersion: v1
kind: Node
metadata: {name: w-1, uid: uid-w-1, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "talos://hcloud/192.0.2.8"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: hcloud-cloud-controller-manager, namespace: kube-system}
spec: {holderIdentity: one, renewTime: "2026-03-02T12:00:00Z", leaseDurationSeconds: 15}
