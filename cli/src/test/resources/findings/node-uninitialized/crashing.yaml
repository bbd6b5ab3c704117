# Its Pod starts and fails.
apiVersion: v1
kind: Node
metadata: {name: w-1, uid: uid-w-1, creationTimestamp: "2026-03-01T08:00:00Z"}
spec:
  taints: [{key: node.cloudprovider.kubernetes.io/uninitialized, value: "true", effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: cloud-controller-manager, namespace: kube-system}
spec: {holderIdentity: one, renewTime: "2026-03-01T08:00:00Z", leaseDurationSeconds: 15}
---
apiVersion: v1
kind: Pod
metadata: {name: openstack-cloud-controller-manager-x7, namespace: kube-system}
status: {phase: Running, conditions: [{type: Ready, status: "False"}]}
