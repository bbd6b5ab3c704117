# An edge node that is down was never the cloud's.
apiVersion: v1
kind: Node
metadata: {name: shop-7, uid: uid-shop-7, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "baremetal:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
status:
  conditions: [{type: Ready, status: "False", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: w-3, uid: uid-w-3, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "openstack:///2b8e6d14-0c5f-4a37-8e91-7f3a5c9d1b03"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
