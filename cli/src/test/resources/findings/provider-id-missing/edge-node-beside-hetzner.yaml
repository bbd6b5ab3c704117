# A cloud controller takes every Node for its own. The Node is still Ready.
apiVersion: v1
kind: Node
metadata: {name: shop-7, uid: uid-shop-7, creationTimestamp: "2026-03-01T08:00:00Z"}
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
apiVersion: v1
kind: Pod
metadata: {name: hcloud-cloud-controller-manager-5d9c, namespace: kube-system}
status: {phase: Running}
