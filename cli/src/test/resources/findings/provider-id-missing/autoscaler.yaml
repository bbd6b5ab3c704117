# The autoscaler takes a joined worker for an unregistered instance.
apiVersion: v1
kind: Node
metadata: {name: app-1, uid: uid-app-1, creationTimestamp: "2026-03-01T08:00:00Z"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: cluster-autoscaler, namespace: kube-system}
spec: {holderIdentity: one, renewTime: "2026-03-02T12:00:00Z", leaseDurationSeconds: 15}
