# Two clusters share a project and a name.
apiVersion: v1
kind: Node
metadata: {name: cp-1, uid: uid-cp-1, creationTimestamp: "2026-03-01T08:00:00Z"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
