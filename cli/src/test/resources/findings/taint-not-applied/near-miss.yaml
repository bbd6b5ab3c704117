# The Node has it.
apiVersion: v1
kind: Node
metadata:
  name: w-1
  uid: uid-w-1
  creationTimestamp: "2026-03-01T08:00:00Z"
  annotations: {machine.openshift.io/machine: openshift-machine-api/w-1}
spec:
  providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  taints: [{key: gpu, effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: w-1
  namespace: openshift-machine-api
  creationTimestamp: "2026-03-01T08:00:00Z"
spec:
  providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  taints: [{key: gpu, effect: NoSchedule}]
status: {phase: Running, nodeRef: {name: w-1, uid: uid-w-1}}
