# Different machines whose IDs end alike.
apiVersion: v1
kind: Node
metadata: {name: a, uid: uid-a, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "gce://shop/zone-a/worker"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: b, uid: uid-b, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "gce://shop/zone-b/worker"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
