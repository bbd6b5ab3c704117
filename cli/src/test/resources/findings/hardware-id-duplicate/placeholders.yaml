# All zeros and all f. The second pair has its own IDs already.
apiVersion: v1
kind: Node
metadata: {name: edge-1, uid: uid-edge-1, creationTimestamp: "2026-03-01T08:00:00Z"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
  nodeInfo: {systemUUID: "00000000-0000-0000-0000-000000000000"}
---
apiVersion: v1
kind: Node
metadata: {name: edge-2, uid: uid-edge-2, creationTimestamp: "2026-03-01T08:00:00Z"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
  nodeInfo: {systemUUID: "00000000-0000-0000-0000-000000000000"}
---
apiVersion: v1
kind: Node
metadata: {name: edge-3, uid: uid-edge-3, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "baremetal:///three"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
  nodeInfo: {systemUUID: ffffffff-ffff-ffff-ffff-ffffffffffff}
---
apiVersion: v1
kind: Node
metadata: {name: edge-4, uid: uid-edge-4, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "baremetal:///four"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
  nodeInfo: {systemUUID: ffffffff-ffff-ffff-ffff-ffffffffffff}
