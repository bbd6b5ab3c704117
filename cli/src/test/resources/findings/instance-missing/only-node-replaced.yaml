# The cloud denies every ID, but it has the hardware, so the scope is right.
apiVersion: v1
kind: Node
metadata: {name: cp-1, uid: uid-cp-1, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
  nodeInfo: {systemUUID: "9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02"}
