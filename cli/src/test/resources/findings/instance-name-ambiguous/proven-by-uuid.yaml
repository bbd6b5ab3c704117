# The hardware says which it is.
apiVersion: v1
kind: Node
metadata: {name: cp-1, uid: uid-cp-1, creationTimestamp: "2026-03-01T08:00:00Z"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
  nodeInfo: {systemUUID: "9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02"}
