# Machines without DMI share nothing.
apiVersion: v1
kind: Node
metadata: {name: edge-1, uid: uid-edge-1, creationTimestamp: "2026-03-01T08:00:00Z"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: edge-2, uid: uid-edge-2, creationTimestamp: "2026-03-01T08:00:00Z"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
