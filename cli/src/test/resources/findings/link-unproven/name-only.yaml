# A name can be shared.
apiVersion: v1
kind: Node
metadata: {name: w-1, uid: uid-w-1, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "example://a"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: w-1
  namespace: openshift-machine-api
  creationTimestamp: "2026-03-01T08:00:00Z"
status: {phase: Running}
