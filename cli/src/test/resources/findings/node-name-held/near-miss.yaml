# A healthy k3s Node beside its built-in cloud controller.
apiVersion: v1
kind: Node
metadata:
  name: w-2
  uid: uid-w-2
  creationTimestamp: "2026-03-01T08:00:00Z"
  annotations: {k3s.io/hostname: w-2}
spec: {providerID: "k3s://w-2"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: k3s-cloud-controller-manager, namespace: kube-system}
spec: {holderIdentity: one, renewTime: "2026-03-02T12:00:00Z", leaseDurationSeconds: 15}
