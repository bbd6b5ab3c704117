# A server name where its UUID belongs.
apiVersion: v1
kind: Node
metadata: {name: w-1, uid: uid-w-1, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "openstack:///w-1"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
