# It may be meant for the Machine.
apiVersion: v1
kind: Node
metadata:
  name: w-1
  uid: uid-w-1
  creationTimestamp: "2026-03-01T08:00:00Z"
  annotations: {machine.openshift.io/machine: openshift-machine-api/w-1}
spec: {providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: w-1
  namespace: openshift-machine-api
  creationTimestamp: "2026-03-01T08:00:00Z"
  labels: {example.com/tier: gold}
  ownerReferences: [{kind: MachineSet, name: workers}]
spec: {providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
status: {phase: Running, nodeRef: {name: w-1, uid: uid-w-1}}
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata: {name: workers, namespace: openshift-machine-api}
spec:
  template: {metadata: {labels: {example.com/tier: gold}}, spec: {metadata: {labels: {}}}}
