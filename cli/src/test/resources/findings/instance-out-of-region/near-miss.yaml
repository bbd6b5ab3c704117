# Both are in north.
apiVersion: v1
kind: Node
metadata: {name: w-2, uid: uid-w-2, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "openstack:///9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: w-3, uid: uid-w-3, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "openstack:///2b8e6d14-0c5f-4a37-8e91-7f3a5c9d1b03"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
