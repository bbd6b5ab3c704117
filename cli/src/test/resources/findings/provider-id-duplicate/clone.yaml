# Two Nodes hold one ID, in two spellings.
apiVersion: v1
kind: Node
metadata: {name: w-1, uid: uid-w-1, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: w-2, uid: uid-w-2, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "openstack:///5C1E0A52-7B3D-4E19-9A60-0D2F4B6C8E01"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
