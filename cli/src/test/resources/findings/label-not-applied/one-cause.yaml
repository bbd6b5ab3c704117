# Two Nodes with one cause are one finding.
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
spec:
  providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  metadata: {labels: {example.com/tier: gold}}
status: {phase: Running, nodeRef: {name: w-1, uid: uid-w-1}}
---
apiVersion: v1
kind: Node
metadata:
  name: w-2
  uid: uid-w-2
  creationTimestamp: "2026-03-01T08:00:00Z"
  annotations: {machine.openshift.io/machine: openshift-machine-api/w-2}
spec: {providerID: "openstack:///9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: w-2
  namespace: openshift-machine-api
  creationTimestamp: "2026-03-01T08:00:00Z"
spec:
  providerID: "openstack:///9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02"
  metadata: {labels: {example.com/tier: gold}}
status: {phase: Running, nodeRef: {name: w-2, uid: uid-w-2}}
