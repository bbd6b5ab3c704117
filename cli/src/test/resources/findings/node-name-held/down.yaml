# Nothing shows whether the machine was reinstalled.
apiVersion: v1
kind: Node
metadata:
  name: w-2
  uid: uid-w-2
  creationTimestamp: "2026-03-01T08:00:00Z"
  annotations: {k3s.io/hostname: w-2}
spec: {providerID: "k3s://w-2"}
status:
  conditions: [{type: Ready, status: "False", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
