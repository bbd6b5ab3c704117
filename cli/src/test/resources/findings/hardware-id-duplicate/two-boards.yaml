# Three boards with one UUID are one finding.
apiVersion: v1
kind: Node
metadata: {name: edge-1, uid: uid-edge-1, creationTimestamp: "2026-03-01T08:00:00Z"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
  nodeInfo: {systemUUID: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
---
apiVersion: v1
kind: Node
metadata: {name: edge-2, uid: uid-edge-2, creationTimestamp: "2026-03-01T08:00:00Z"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
  nodeInfo: {systemUUID: "5C1E0A52-7B3D-4E19-9A60-0D2F4B6C8E01"}
---
apiVersion: v1
kind: Node
metadata: {name: edge-3, uid: uid-edge-3, creationTimestamp: "2026-03-01T08:00:00Z"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
  nodeInfo: {systemUUID: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
