# An administrator's word is proof.
apiVersion: v1
kind: Node
metadata:
  name: w-1
  uid: uid-w-1
  creationTimestamp: "2026-03-01T08:00:00Z"
  annotations: {machine.openshift.io/machine: openshift-machine-api/m-1}
spec: {providerID: "example://a"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: m-1
  namespace: openshift-machine-api
  creationTimestamp: "2026-03-01T08:00:00Z"
  annotations: {nameplate.dev/node-name: w-1}
spec: {providerID: "example://a"}
status: {phase: Running, nodeRef: {name: w-1, uid: uid-w-1}}
