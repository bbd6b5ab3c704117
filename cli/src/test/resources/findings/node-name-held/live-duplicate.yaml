# A newer server has the name of a live Node.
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
  nodeInfo: {systemUUID: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
