# Hetzner's controller leaves an edge node with its own ID alone.
apiVersion: v1
kind: Node
metadata: {name: shop-7, uid: uid-shop-7, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "baremetal:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: w-1, uid: uid-w-1, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "hcloud://11"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: hcloud-cloud-controller-manager, namespace: kube-system}
spec: {holderIdentity: one, renewTime: "2026-03-02T12:00:00Z", leaseDurationSeconds: 15}
